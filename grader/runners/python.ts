import { existsSync, statSync } from 'node:fs';
import type { ReportedFile } from '../../core/reports/report.ts';
import { runPastCrashes, runWithEvents } from '../event-runs.ts';
import { expandTargets, isSelected } from '../paths.ts';
import { fromRoot, type RunContext, type Runner } from '../runner.ts';

const SCRIPT = 'python_tests.py';
const TEST_FILES = ['**/test*.py', '**/*_test.py'];
// Parameters that come from a set would otherwise be numbered anew in each run.
const ENV = { PYTHONHASHSEED: '0', PYTHONUNBUFFERED: '1' };

/** `argv` is `python -m pytest OPTIONS…`, or `pytest OPTIONS…`. */
export const pytest: Runner = {
  async run({ argv, targets }, context) {
    const [python, options] = argv[1] === '-m' ? [argv.slice(0, 1), argv.slice(3)] : [['python'], argv.slice(1)];
    const call = [
      ...python,
      context.bundled(SCRIPT),
      'pytest',
      ...options,
      '-q',
      '--tb=short',
      '-rs',
      '-p',
      'no:randomly',
    ];
    const selected = (only: string[] | null) => only?.filter((path) => existsSync(path)) ?? targets;
    if (context.only && selected(context.only).length === 0) return { files: [], complete: true };
    const report = await runPastCrashes(context, (selection) =>
      runWithEvents(context, [...call, ...selected(selection.only)], selection, ENV),
    );
    if (report.complete || report.files.length > 0) return withFilesOfFolders(report, context);

    // A conftest.py that cannot be imported stops pytest before it collects anything.
    const { code } = await context.execute({
      argv: [...call, '--collect-only', ...selected(context.only)],
      env: ENV,
      quiet: true,
    });
    const files =
      code === PYTEST_USAGE_ERROR ? unloaded(context.only ?? (targets.length > 0 ? targets : ['.']), context) : [];
    return { files, complete: files.length > 0 };
  },
};

const PYTEST_USAGE_ERROR = 4;

function unloaded(paths: string[], context: RunContext): ReportedFile[] {
  const files = expandTargets(paths, context.cwd, TEST_FILES).filter((file) => isSelected(file, context.only));
  return files.map((file) => ({ path: fromRoot(context, file), status: 'unloaded', tests: [] }));
}

/** Where a whole folder does not load, none of its files does. */
function withFilesOfFolders<T extends { files: ReportedFile[] }>(report: T, context: RunContext): T {
  const files = report.files.flatMap((file) => {
    const path = `${context.root}/${file.path}`;
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() && file.status === 'unloaded'
      ? unloaded([path], context)
      : [file];
  });
  return { ...report, files };
}

/** `argv` is `python -m unittest`, or `python SCRIPT OPTIONS…` for a script that takes the modules to run. */
export const unittest: Runner = {
  run({ argv, targets }, context) {
    const [python = 'python', ...driver] = argv;
    const files = expandTargets(targets.length > 0 ? targets : ['.'], context.cwd, TEST_FILES);
    const how = driver[0] === '-m' ? ['unittest'] : ['driver', ...driver, '--'];
    const call = [python, context.bundled(SCRIPT), ...how, ...files];
    return runPastCrashes(context, (selection) => runWithEvents(context, call, selection, ENV));
  },
};
