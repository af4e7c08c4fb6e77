import { GRADER_VERSION } from '../../core/grading/contract.ts';
import { gradeOf } from '../../core/grading/grade.ts';
import { summaryOf } from '../../core/grading/run-summary.ts';
import { abridged } from '../../core/util/text.ts';
import { getCandidate } from '../../prisma/store/candidates.ts';
import { getValidatedImages, settleRecheck } from '../../prisma/store/rechecks.ts';
import { getListedTests } from '../../prisma/store/tasks.ts';
import type { ContainerContext } from '../context.ts';
import { runGrader, type Setting } from '../runs/run-grader.ts';
import { describeCopies, findCopies } from '../stages/environment/copies.ts';
import { settingOf } from './test-run.ts';

/** An accepted task that did not hold when it was checked again. */
export interface Unsound {
  why: string;
}

/**
 * Makes sure that this engine has a task's image, and checks the task again unless today's grader has validated it in
 * that very image.
 */
export async function recheck(ctx: ContainerContext, onStart?: () => void): Promise<Unsound | undefined> {
  const { db, candidate } = ctx;
  const validated = (await getValidatedImages(db, [candidate.id])).get(candidate.id);
  const setting = validated && (await settingOf(ctx));
  if (setting && !validated.ids.includes(setting.image.id)) {
    onStart?.();
    const problem = await whyUnsound(ctx, setting);
    const how = validated.ids.length > 0 ? 'in a rebuilt image' : `with grader ${GRADER_VERSION}`;
    await settleRecheck(db, candidate, { imageId: setting.image.id, holds: !problem }, [
      `checked again ${how}: ${problem ?? 'the reference patch resolves it, and an empty one does not'}`,
    ]);
  }
  const { reason, detail } = await getCandidate(db, candidate.id);
  return reason === 'recheck-failed' ? { why: detail ?? reason } : undefined;
}

async function whyUnsound(ctx: ContainerContext, setting: Setting): Promise<string | undefined> {
  const copies = await findCopies(ctx, setting);
  if (copies.length > 0) return describeCopies(copies);
  const { db, candidate, change, config } = ctx;
  const tests = await getListedTests(db, candidate.id);
  async function grade(solution?: Buffer) {
    const { result } = await runGrader(ctx, { ...setting, tests }, { tests: change.testPatch, solution });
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
