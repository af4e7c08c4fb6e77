import { gradeOf } from '../../../core/grading/grade.ts';
import type { ListedIds } from '../../../core/grading/grader-job.ts';
import { findPendingPrediction, savePatch, settlePrediction } from '../../../prisma/store/evaluations.ts';
import { PURSES } from '../../../prisma/store/model-calls.ts';
import { getListedTests } from '../../../prisma/store/tasks.ts';
import { playRound } from '../../kinds/evolution/round.ts';
import type { ContainerServices } from '../../services.ts';
import { deskFor, type Workbench } from '../../context.ts';
import { recheck } from '../../verify/recheck.ts';
import { runPrediction } from './run-prediction.ts';
import { solve } from './solve.ts';

export async function gradePatch(bench: Workbench, solution: Buffer, tests?: ListedIds) {
  const listed = tests ?? (await getListedTests(bench.db, bench.candidate.id));
  const { result, excused, ...run } = await runPrediction(bench, solution, listed);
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
  const desk = await deskFor(services, candidateId, signal);
  const bench = { ...desk, config: { ...desk.config, ...setup }, purse: PURSES.evaluation(evaluationId) };
  const unsound = await recheck(bench);
  if (unsound) return settlePrediction(db, predictionId, { reason: 'recheck-failed', detail: unsound });
  if (bench.change.method === 'span') return playRound(bench, predictionId, patch);
  if (patch) return settlePrediction(db, predictionId, await gradePatch(bench, patch));

  const { solver } = bench.config.models;
  if (!solver) throw new Error('the evaluation has neither patches nor a solver');
  const written = await solve(bench, solver, `prediction ${predictionId}`);
  await savePatch(db, predictionId, written.patch, written.note);
}
