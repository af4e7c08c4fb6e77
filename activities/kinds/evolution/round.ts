// One round of the CI loop. Each is an activity of its own, and the prediction stays pending until the last.
import { architectBrief, programmerBrief, type Requirements } from '../../../core/domain/evolution/briefs.ts';
import { notPassed } from '../../../core/grading/contract.ts';
import { gradeOf } from '../../../core/grading/grade.ts';
import { without } from '../../../core/util/text.ts';
import { getStartingLog, listRounds, saveRound } from '../../../prisma/store/rounds.ts';
import { getListedTests } from '../../../prisma/store/tasks.ts';
import type { ContainerContext } from '../../context.ts';
import { openTaskContainer } from '../../runs/task-container.ts';
import { converse } from '../../stages/agent/agent.ts';
import { withShell } from '../../stages/agent/shell.ts';
import { runPrediction } from '../../stages/evaluate/run-prediction.ts';
import { writePatch, type Written } from '../../stages/evaluate/solve.ts';
import { whyUnusable } from '../../verify/test-run.ts';

/** The patch of the last round that was not discarded, with the tests that still failed. */
interface LastKeptRound {
  patch: Buffer;
  failing: string[];
  log: string;
}

/** A patch from a predictions file is graded as a single round. */
export async function playRound(ctx: ContainerContext, predictionId: number, handedIn: Buffer | null): Promise<void> {
  const { db, candidate, config } = ctx;
  const listed = await getListedTests(db, candidate.id);
  const all = [...listed.failToPass, ...listed.passToPass];
  const { count, kept } = await listRounds(db, predictionId);
  const before = kept ?? {
    patch: Buffer.alloc(0),
    failing: listed.failToPass,
    log: await getStartingLog(db, candidate.id),
  };
  const number = count + 1;
  const work: Work = handedIn
    ? { patch: handedIn }
    : await develop(ctx, before, `prediction ${predictionId}, round ${number}`);

  const expected = { failToPass: [], passToPass: without(all, before.failing) };
  const { result, excused, imageId, log, durationMs } = await runPrediction(ctx, work.patch, listed, expected);
  const isDiscarded = whyUnusable('test', result) !== undefined;
  const failing = isDiscarded ? all : without(notPassed(result, all), excused);

  const maxRounds = handedIn ? 1 : config.agents.maxRounds;
  const round = {
    predictionId,
    number,
    maxRounds,
    start: listed.passToPass.length,
    target: all.length,
    ...work,
    log,
    failing,
    isDiscarded,
    broken: isDiscarded ? [] : without(failing, before.failing),
  };
  // With no requirements the next round would start where this one did.
  const isLast = failing.length === 0 || number >= maxRounds || !work.requirements;
  const ending = {
    grade: gradeOf(isDiscarded ? { ...result, files: [] } : result, listed, isDiscarded ? [] : excused),
    imageId,
    log,
    durationMs,
  };
  await saveRound(
    db,
    round,
    isLast ? { ...ending, patch: isDiscarded && !handedIn ? before.patch : work.patch } : undefined,
  );
}

type Work = Written & { requirements?: Requirements };

/** The image holds only the current commit, so neither container has anything of the target's source. */
async function develop(ctx: ContainerContext, { patch, failing, log }: LastKeptRound, occasion: string): Promise<Work> {
  const { architect, programmer } = ctx.config.models;
  if (!architect || !programmer) throw new Error('the evaluation has neither patches nor models');
  const plan = await withShell(
    ctx,
    () => openTaskContainer(ctx, { tests: ctx.change.testPatch, solution: patch }),
    (shell) =>
      converse(ctx, {
        role: 'architect',
        model: architect,
        occasion,
        shell,
        brief: architectBrief(failing, log),
        check: ({ requirements }) => Promise.resolve({ result: requirements }),
      }),
  );
  if ('silence' in plan) return { patch, note: `the architect ended in ${plan.silence}: ${plan.detail}` };
  const asked = { role: 'programmer' as const, model: programmer, occasion, brief: programmerBrief(plan.result) };
  return { ...(await writePatch(ctx, asked, patch)), requirements: plan.result };
}
