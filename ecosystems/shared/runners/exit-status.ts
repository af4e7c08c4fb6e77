import type { ReportedTest } from '../../../core/grading/report.ts';
import { expandLikeShell } from '../../../grader/paths.ts';
import { fromRoot, type Runner } from '../../../grader/runner.ts';

/** For projects with no output per test: the whole command is one test, reported under its folder. */
export const exitStatus: Runner = {
  async run({ argv, targets }, context) {
    const exit = await context.execute({ argv: [...argv, ...expandLikeShell(targets, context.cwd)] });
    if (exit.code === null) return { files: [], complete: false };
    const test: ReportedTest = { titles: [[...argv, ...targets].join(' ')], status: exit.code === 0 ? 'pass' : 'fail' };
    const path = fromRoot(context, context.cwd);
    return { files: [{ path, status: 'clean', tests: [test] }], complete: true };
  },
};
