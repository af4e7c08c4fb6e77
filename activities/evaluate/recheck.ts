import { gradeOf } from '../../core/grade.ts';
import { GRADER_VERSION } from '../../core/grading.ts';
import { summaryOf } from '../../core/run-summary.ts';
import { abridged } from '../../core/text.ts';
import { getCandidate } from '../../prisma/store/candidates.ts';
import { findUnchecked, settleRecheck } from '../../prisma/store/rechecks.ts';
import { getListedTests } from '../../prisma/store/tasks.ts';
import { runGrader } from '../test-run/run-grader.ts';
import { settingOf } from '../test-run/test-run.ts';
import type { Workbench } from '../workbench.ts';

/** Checks a task again if another grader validated it. Gives why it is no longer a task, or else nothing. */
export async function recheck(bench: Workbench): Promise<string | undefined> {
  const { db, candidate } = bench;
  if ((await findUnchecked(db, { id: candidate.id })).length > 0) {
    const problem = await whyUnsound(bench);
    const checked = `checked again with grader ${GRADER_VERSION}`;
    await settleRecheck(db, candidate, !problem, [
      `${checked}: ${problem ?? 'the reference patch resolves it, and an empty one does not'}`,
    ]);
  }
  const { reason, detail } = await getCandidate(db, candidate.id);
  return reason === 'recheck-failed' ? (detail ?? reason) : undefined;
}

async function whyUnsound(bench: Workbench): Promise<string | undefined> {
  const { db, candidate, change, config } = bench;
  const tests = await getListedTests(db, candidate.id);
  const setting = { ...(await settingOf(bench)), tests };
  async function grade(solution?: Buffer) {
    const { result } = await runGrader(bench, setting, { tests: change.testPatch, solution });
    return { result, ...gradeOf(result, tests) };
  }

  // An export excuses no test, so one run must pass them all. A rare failure is no reason to lose the task.
  let reference = await grade(change.fixPatch);
  for (let run = 2; run <= config.tests.repeats && reference.outcome !== 'resolved'; run++) {
    reference = await grade(change.fixPatch);
  }
  if (reference.outcome !== 'resolved') {
    const failed = abridged([...reference.failToPass.failed, ...reference.passToPass.failed], 3);
    return `the reference patch does not pass ${failed || 'its tests'} (${summaryOf(reference.result)})`;
  }
  return (await grade()).outcome === 'resolved' ? 'an empty patch resolves it' : undefined;
}
