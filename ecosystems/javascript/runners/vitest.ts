import { randomUUID } from 'node:crypto';
import { cpSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type EventRun, reportOf, runWithEvents } from '../../../grader/event-runs.ts';
import { expandLikeShell, isSelected, isWithin } from '../../../grader/paths.ts';
import type { RunContext, Runner } from '../../../grader/runner.ts';
import { withoutManagedFlags } from '../test-plan/runner-flags.ts';

/** Vite may refuse to load a file from outside the project, so the reporter is put inside for the time of the run. */
async function runWithReporter(argv: string[], context: RunContext): Promise<EventRun> {
  const folder = join(context.cwd, 'node_modules', `.taskmill-${randomUUID()}`);
  const reporter = join(folder, 'reporter.mjs');
  cpSync(context.bundled('vitest.mjs'), reporter);
  try {
    return await runWithEvents(context, [...argv, '--reporter=default', `--reporter=${reporter}`]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export const vitest: Runner = {
  async run(command, context) {
    const { cwd, only, root } = context;
    const targets = expandLikeShell(command.targets, cwd);
    // Vitest runs the files whose path contains any filter, so the results are narrowed again below.
    const argv = [...withoutManagedFlags('vitest', command.argv), ...(only ?? targets)];
    const run = await runWithReporter([...argv, '--run', '--passWithNoTests', '--no-coverage'], context);
    const report = reportOf(run);
    if (!only) return report;

    const isTarget = (path: string) =>
      targets.length === 0 || targets.some((target) => path.includes(target) || isWithin(path, resolve(cwd, target)));
    const isWanted = (path: string) => isSelected(path, only) && isTarget(path);
    return { ...report, files: report.files.filter((file) => isWanted(join(root, file.path))) };
  },
};
