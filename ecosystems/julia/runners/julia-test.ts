import { join } from 'node:path';
import { reportOf, runWithEvents } from '../../../grader/event-runs.ts';
import type { Runner } from '../../../grader/runner.ts';

/** Test files share definitions, so all run, whichever were asked for. */
export const juliaTest: Runner = {
  async run({ argv }, context) {
    const call = [...argv, context.bundled('julia_tests.jl'), join(context.cwd, 'test/runtests.jl')];
    return reportOf(await runWithEvents(context, call));
  },
};
