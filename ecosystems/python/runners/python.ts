import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isUnder } from '../../../core/util/tree.ts';
import { runPastCrashes, runWithEvents } from '../../../grader/event-runs.ts';
import { expandLikeShell, expandTargets, isSelected } from '../../../grader/paths.ts';
import { fromRoot, type Report, type RunContext, type Runner } from '../../../grader/runner.ts';

const SCRIPT = 'python_tests.py';
const TEST_FILES = ['**/test*.py', '**/*_test.py'];
// Parameters that come from a set would otherwise be numbered anew in each run.
const ENV = { PYTHONHASHSEED: '0', PYTHONUNBUFFERED: '1' };

/** `argv` is `python -m pytest OPTIONS…`, or `pytest OPTIONS…`. */
export const pytest: Runner = {
  async run({ argv, targets }, context) {
    const isModule = argv[1] === '-m';
    const python = isModule ? argv.slice(0, 1) : ['python'];
    const options = argv.slice(isModule ? 3 : 1);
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
    // A target may be one that the pull request adds.
    const present = expandLikeShell(targets, context.cwd).filter(
      (target) => options.includes('--pyargs') || existsSync(resolve(context.cwd, target.replace(/::.*/, ''))),
    );
    if (targets.length > 0 && present.length === 0) return { files: [], complete: true };
    // The injected plugin narrows, so that a narrowed run collects nothing that the whole suite does not.
    const report = await runPastCrashes(context, (selection) =>
      runWithEvents(context, [...call, ...present], selection, ENV),
    );
    return withFilesOfFolders(report, present.length > 0 ? present : ['.'], context);
  },
};

function selectedFiles(suite: string[], context: RunContext): string[] {
  const files = expandTargets(suite, context.cwd, TEST_FILES).filter((file) => isSelected(file, context.only));
  return files.map((file) => fromRoot(context, file));
}

/** If a whole folder does not load or is skipped, each of its files gets that result. */
function withFilesOfFolders(report: Report, suite: string[], context: RunContext): Report {
  const reported = new Set(report.files.map(({ path }) => path));
  const files = report.files.flatMap((file) => {
    if (!statSync(resolve(context.root, file.path), { throwIfNoEntry: false })?.isDirectory()) return [file];
    const inside = selectedFiles(suite, context).filter(
      (path) => isUnder(path, file.path || '.') && !reported.has(path),
    );
    return inside.map((path) => ({ ...file, path }));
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
