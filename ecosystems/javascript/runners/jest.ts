import { basename, join } from 'node:path';
import { escapePattern } from '../../../core/util/text.ts';
import type { Settings } from '../../../grader/event-protocol.ts';
import { runPastCrashes, runWithEvents } from '../../../grader/event-runs.ts';
import { expandLikeShell } from '../../../grader/paths.ts';
import type { RunContext, Runner } from '../../../grader/runner.ts';
import { withoutManagedFlags } from '../test-plan/runner-flags.ts';
import { cacheFolder, isCacheForAnyState, transformersFile, transformFolders } from './jest-cache.ts';
import { installedPackage, type InstalledPackage, withPreload } from './node-packages.ts';

const FIRST_WITH_REPORTERS_FLAG = 20;
const FIRST_WITH_PASS_FLAG = 22;

// In band, as a worker that exits can hang Jest, and as Jest would otherwise choose by the timings in its cache.
const FLAGS = ['--no-bail', '--no-coverage', '--no-watch', '--no-watchAll', '--runInBand'];

function anyOf(paths: string[]): string {
  return `(?:${paths.map(escapePattern).join('|')})`;
}

/** Jest runs the files that match any of its patterns, so an intersection has to be a single one. */
function patternsFor(targets: string[], { only, skip }: Pick<Settings, 'only' | 'skip'>): string[] {
  if (!only && skip.length === 0) return targets;
  const inTargets =
    targets.length > 0 ? `(?=.*(?:${targets.map((target) => target.replace(/^\.\//, '/')).join('|')}))` : '';
  const notSkipped = skip.length > 0 ? `(?!${anyOf(skip)}$)` : '';
  return [`^${inTargets}${notSkipped}${only ? `${anyOf(only)}(?:/|$)` : '/'}`];
}

function findJest(program: string, cwd: string): InstalledPackage | undefined {
  const owner = installedPackage(basename(program), cwd)?.folder ?? cwd;
  const jest = installedPackage('jest', owner);
  return installedPackage('jest-cli', jest?.folder ?? owner);
}

function legacyCall(argv: string[], library: InstalledPackage, context: RunContext): string[] {
  const hook = context.bundled('jest-legacy.cjs');
  const [program = '', subcommand, ...args] = argv;
  // A wrapper such as react-scripts runs its subcommand's script in another process, which a preload would miss.
  const wrapper = subcommand === 'test' ? installedPackage(program, context.cwd) : undefined;
  if (wrapper) return withPreload([program, ...args], hook, join(wrapper.folder, 'scripts', 'test.js'));
  return withPreload(argv, hook, library.bin);
}

export const jest: Runner = {
  run(command, context) {
    const argv = withoutManagedFlags('jest', command.argv);
    const library = findJest(argv[0] ?? '', context.cwd);
    const isBefore = (major: number) => library !== undefined && library.major < major;
    const call =
      library && isBefore(FIRST_WITH_REPORTERS_FLAG)
        ? legacyCall(argv, library, context)
        : [
            ...argv,
            '--reporters=default',
            `--reporters=${context.bundled('jest.cjs')}`,
            '--ci',
            ...(argv.some((word) => /^--cache-?directory/i.test(word))
              ? []
              : [`--cacheDirectory=${cacheFolder(context.cwd)}`]),
            ...(isBefore(FIRST_WITH_PASS_FLAG) ? [] : ['--passWithNoTests']),
          ];
    const targets = expandLikeShell(command.targets, context.cwd);
    const settings = { library: library?.folder, transformers: transformersFile(context.cwd) };
    return runPastCrashes(context, (selection) =>
      runWithEvents(context, [...call, ...FLAGS, ...patternsFor(targets, selection)], settings),
    );
  },
  cacheFolders: transformFolders,
  isCacheForAnyState,
  ownFolders: (cwd) => [{ folder: cacheFolder(cwd), except: [] }],
};
