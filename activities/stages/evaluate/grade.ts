import { gradeOf } from '../../../core/grading/grade.ts';
import type { ListedIds } from '../../../core/grading/grader-job.ts';
import { findPendingPrediction, savePatch, settlePrediction } from '../../../prisma/store/evaluations.ts';
import { BUDGETS } from '../../../prisma/store/model-calls.ts';
import { getListedTests } from '../../../prisma/store/tasks.ts';
import { loadContext, type ContainerContext } from '../../context.ts';
import { playRound } from '../../kinds/evolution/round.ts';
import type { ContainerServices } from '../../services.ts';
import { recheck } from '../../verify/recheck.ts';
import { runPrediction } from './run-prediction.ts';
import { solve } from './solve.ts';

export async function gradePatch(ctx: ContainerContext, solution: Buffer, tests?: ListedIds) {
  const listed = tests ?? (await getListedTests(ctx.db, ctx.candidate.id));
  const { result, excused, ...run } = await runPrediction(ctx, solution, listed);
  return { grade: gradeOf(result, listed, excused), ...run };
}

/** Takes a prediction one step on. One that a model has just written stays pending, and is graded by the next. */
export async function gradePrediction(
  services: ContainerServices,
  predictionId: number,
  signal: AbortSignal,
): Promise<void> {
  const { db } = services;
  const prediction = await findPendingPrediction(db, predictionId);
  if (!prediction) return;
  const { candidateId, evaluationId, patch, setup } = prediction;
  const loaded = await loadContext(services, candidateId, signal);
  const ctx = { ...loaded, config: { ...loaded.config, ...setup }, budget: BUDGETS.evaluation(evaluationId) };
  const unsound = await recheck(ctx);
  if (unsound) return settlePrediction(db, predictionId, { reason: 'recheck-failed', detail: unsound });
  if (ctx.change.method === 'span') return playRound(ctx, predictionId, patch);
  if (patch) return settlePrediction(db, predictionId, await gradePatch(ctx, patch));

  const { solver } = ctx.config.models;
  if (!solver) throw new Error('the evaluation has neither patches nor a solver');
  const written = await solve(ctx, solver, `prediction ${predictionId}`);
  await savePatch(db, predictionId, written.patch, written.note);
}
