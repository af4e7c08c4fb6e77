import { join, relative } from 'node:path';
import { escapePath } from 'tinyglobby';
import { z } from 'zod';
import { reportOf, runWithEvents } from '../../../grader/event-runs.ts';
import { expandTargets, isSelected } from '../../../grader/paths.ts';
import { MAX_WORKERS, type Runner } from '../../../grader/runner.ts';
import { withoutManagedFlags } from '../test-plan/runner-flags.ts';
import { installedPackage, readJsonObject, withPreload } from './node-packages.ts';

const AvaSettings = z.object({ files: z.array(z.string()).optional(), concurrency: z.number().optional() }).catch({});

/** From this version, files on the command line filter the configured ones. Before, they replace them. */
const FIRST_THAT_FILTERS = 3;
const OLD_DEFAULT_FILES = ['test.js', 'test-*.js', 'test', '**/__tests__/**/*.js', '**/*.test.js'];

export const ava: Runner = {
  async run(command, context) {
    const { cwd, only } = context;
    const library = installedPackage('ava', cwd);
    const settings = AvaSettings.parse(readJsonObject(join(cwd, 'package.json'))?.ava);

    let { targets } = command;
    if (only) {
      const filters = (library?.major ?? 0) >= FIRST_THAT_FILTERS;
      const suite = targets.length > 0 ? targets : filters ? only : (settings.files ?? OLD_DEFAULT_FILES);
      const files = expandTargets(suite, cwd, ['**/*.{js,cjs,mjs,jsx,ts,cts,mts,tsx}']).filter((file) =>
        isSelected(file, only),
      );
      if (files.length === 0) return { files: [], complete: true };
      // A plain path would be run even if the configuration does not count it as a test. A pattern only filters.
      const asFilter = (path: string) => escapePath(path).replace(/\w$/, '[$&]');
      targets = files.map((file) => relative(cwd, file)).map(filters && suite === only ? asFilter : String);
    }

    const argv = [
      ...withPreload(withoutManagedFlags('ava', command.argv), context.bundled('ava.cjs'), library?.bin),
      ...targets,
      ...['--no-fail-fast', '--verbose', `--concurrency=${settings.concurrency === 1 ? 1 : MAX_WORKERS}`],
    ];
    return reportOf(await runWithEvents(context, argv));
  },
};
