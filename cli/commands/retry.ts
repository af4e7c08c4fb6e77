import { UsageError } from '../../core/domain/errors.ts';
import { plural } from '../../core/util/text.ts';
import { reopenRejections, type Reopened } from '../../prisma/store/reopen.ts';
import type { Selectors } from '../../prisma/store/selectors.ts';
import { changedConfig, readConfigFile } from '../input/config-file.ts';
import { print, printJson, say } from '../output/terminal.ts';
import { continueCollection, type RunOptions } from '../run-collection.ts';
import { withCollection } from '../session.ts';

interface Options extends RunOptions, Selectors {
  config?: string;
  dryRun?: boolean;
}

export async function run(name: string, options: Options): Promise<void> {
  const { stage, outcome, reason, cause, repo, id } = options;
  if (!(stage ?? outcome ?? reason ?? cause ?? repo ?? id)) {
    throw new UsageError('Say what to retry, with --stage, --outcome, --reason, --cause, --repo or --id.');
  }
  const changes = await readConfigFile(options.config);

  await withCollection(name, async (session, known) => {
    const { db } = session;
    const matches = await reopenRejections(db, known.id, options, true);
    const ids = [...matches.repositories, ...matches.candidates];
    if (ids.length === 0) {
      say('Nothing to reopen matches, so nothing was changed. An accepted task needs --id or --outcome accepted.');
    }
    if (options.dryRun || ids.length === 0) {
      if (ids.length > 0) say(`Would reopen ${counted(matches)}.`);
      if (options.json) await printJson(matches);
      else if (ids.length > 0) await print(ids);
      return;
    }

    const settings = { ...known.settings, config: changedConfig(known.settings.config, changes) };
    await continueCollection(session, { ...known, settings }, options, async () => {
      say(`Reopened ${counted(await reopenRejections(db, known.id, options, false))}.`);
    });
  });
}

function counted({ repositories, candidates }: Reopened): string {
  const andRepositories =
    repositories.length > 0 ? ` and ${plural(repositories.length, 'repository', 'repositories')}` : '';
  return plural(candidates.length, 'candidate') + andRepositories;
}
