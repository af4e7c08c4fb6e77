import { z } from 'zod';
import { Ending, notPassed, type RunResult } from './grading.ts';

const ListResult = z.object({ passed: z.number(), failed: z.array(z.string()) });

/** What one run says of a prediction. A listed test that was skipped or absent has failed. */
export const Grade = z.object({
  outcome: z.enum(['resolved', 'unresolved', 'not-applied']),
  ending: Ending,
  buildFailed: z.boolean(),
  failToPass: ListResult,
  passToPass: ListResult,
  /** Pass-to-pass tests that passed only when they were run again. */
  flaky: z.array(z.string()).default([]),
});
export type Grade = z.infer<typeof Grade>;

export function gradeOf(result: RunResult, listed: Record<'failToPass' | 'passToPass', string[]>): Grade {
  const { ending, buildFailed, flaky = [] } = result;
  const check = (ids: string[]) => {
    const failed = notPassed(result, ids);
    return { passed: ids.length - failed.length, failed: ending === 'not-applied' ? [] : failed };
  };
  const [failToPass, passToPass] = [check(listed.failToPass), check(listed.passToPass)];
  const allPassed = failToPass.failed.length + passToPass.failed.length === 0;
  const outcome = ending === 'not-applied' ? ending : allPassed ? 'resolved' : 'unresolved';
  return { outcome, ending, buildFailed, failToPass, passToPass, flaky };
}
