import { basename, relative } from 'node:path';
import { readTap } from '../../../core/grading/tap.ts';
import type { TestCommand } from '../../../core/image/recipe.ts';
import { reportOf, runEachFile, runWithEvents } from '../../../grader/event-runs.ts';
import { expandLikeShell, expandTargets, isSelected } from '../../../grader/paths.ts';
import { MAX_WORKERS, type Report, type RunContext, type Runner } from '../../../grader/runner.ts';
import { withoutManagedFlags } from '../test-plan/runner-flags.ts';
import { installedPackage } from './node-packages.ts';

const NO_BAIL_OR_SNAPSHOTS = { TAP_BAIL: '0', TAP_SNAPSHOT: '0' };

function flagsFor(major: number): string[] {
  if (major >= 18) return ['--disable-coverage', '--allow-empty-coverage', '--no-snapshot', `--jobs=${MAX_WORKERS}`];
  if (major >= 13) return ['--no-coverage', '--no-check-coverage', '--no-snapshot', `--jobs=${MAX_WORKERS}`];
  return ['--no-coverage'];
}

/** Tap finds the files itself, and the hook ends at once those that are not selected. */
async function runTapCommand(command: TestCommand, major: number, context: RunContext): Promise<Report> {
  const argv = [
    ...withoutManagedFlags('tap', command.argv),
    ...['--no-bail', '--reporter=tap', ...flagsFor(major)],
    ...['--node-arg=--require', `--node-arg=${context.bundled('node-tap.cjs')}`],
    ...expandLikeShell(command.targets, context.cwd),
  ];
  const run = await runWithEvents(context, argv, {}, NO_BAIL_OR_SNAPSHOTS);
  return reportOf({ ...run, ended: run.code !== null });
}

/** For any other producer of TAP. What its tests print cannot be distinguished from its results. */
async function readStandardOutput(argv: string[], files: string[], context: RunContext): Promise<Report> {
  const report: Report = { files: [], complete: true };
  for (const file of files) {
    const chunks: Buffer[] = [];
    const exit = await context.execute({ argv: [...argv, file], onStdout: (chunk) => chunks.push(chunk) });
    if (exit.code === null) return { ...report, complete: false };
    const { tests, complete } = readTap(Buffer.concat(chunks).toString());
    const isClean = complete && (exit.code === 0 || tests.some((test) => test.status === 'fail'));
    report.files.push({ path: relative(context.root, file), status: isClean ? 'clean' : 'failed', tests });
  }
  return report;
}

/** The command is node-tap's, or an interpreter for files that print TAP. */
export const tap: Runner = {
  run(command, context) {
    const { argv, targets } = command;
    const library = installedPackage('tap', context.cwd);
    if (basename(argv[0] ?? '') === 'tap') return runTapCommand(command, library?.major ?? 0, context);

    const files = expandTargets(targets, context.cwd, ['index.js']).filter((file) => isSelected(file, context.only));
    if (!library) return readStandardOutput(argv, files, context);
    const call = [...argv, '--require', context.bundled('node-tap.cjs')];
    return runEachFile(files, (file) => runWithEvents(context, [...call, file], { file }, NO_BAIL_OR_SNAPSHOTS));
  },
};
