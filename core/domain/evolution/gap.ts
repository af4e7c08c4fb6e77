import { statusesOf } from '../../grading/contract.ts';
import type { Runs, Verdict } from '../../grading/verdict.ts';

/**
 * The verdict on a pair, whose test state is the target's tests on the current source. The gap, which is kept as its
 * fail-to-pass list, is each test that passes only on the target, whether it failed, was skipped or did not load.
 */
export function judgeGap({ test, fix, testRepeats = [], fixRepeats = [] }: Runs, least: number): Verdict {
  const onCurrent = [test, ...testRepeats].map(statusesOf);
  const onTarget = [fix, ...fixRepeats].map(statusesOf);
  const lists = { failToPass: [] as string[], passToPass: [] as string[], flaky: [] as string[] };
  const ids = new Set(
    [fix, ...fixRepeats].flatMap(({ files }) => files.flatMap(({ tests }) => tests.map(({ id }) => id))),
  );
  for (const id of [...ids].sort()) {
    const passes = (runs: typeof onCurrent) => new Set(runs.map((statuses) => statuses.get(id) === 'pass'));
    const before = passes(onCurrent);
    const after = passes(onTarget);
    if (before.size > 1 || after.size > 1) lists.flaky.push(id);
    else if (after.has(true)) lists[before.has(true) ? 'passToPass' : 'failToPass'].push(id);
  }
  const hasFailed = lists.failToPass.some((id) => onCurrent[0]?.get(id) === 'fail');
  return {
    ...lists,
    skipToPass: [],
    noneToPass: [],
    regressions: [],
    anomalies: [],
    signal: hasFailed ? 'assertion' : lists.failToPass.length > 0 ? 'build' : null,
    reason: lists.failToPass.length < least ? 'gap-too-small' : null,
  };
}
