import { findPendingPrediction, settlePrediction } from '../../../prisma/store/evaluations.ts';
import { BUDGETS } from '../../../prisma/store/model-calls.ts';
import { loadContext } from '../../context.ts';
import { kindOf } from '../../kinds/index.ts';
import type { ContainerServices } from '../../services.ts';
import { recheck } from '../../verify/recheck.ts';

/** Takes a prediction one step on. The workflow calls this for as long as the prediction is pending. */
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
  if (unsound) return settlePrediction(db, predictionId, { reason: 'recheck-failed', detail: unsound.why });
  await kindOf(ctx.repository).evaluate(ctx, { id: predictionId, patch });
}
