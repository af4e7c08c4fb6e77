import { gradeOf } from '../../core/evaluation.ts';
import { findPendingPrediction, settlePrediction } from '../../prisma/store/evaluations.ts';
import { getListedTests } from '../../prisma/store/tasks.ts';
import type { ContainerServices } from '../services.ts';
import { runGrader } from '../test-run/run-grader.ts';
import { settingOf } from '../test-run/test-run.ts';
import { deskFor, type Workbench } from '../workbench.ts';

/** Runs a task's tests on a patch, just as its fix state ran. No stored run is reused. */
export async function gradePatch(bench: Workbench, solution: Buffer) {
  const listed = await getListedTests(bench.db, bench.candidate.id);
  const setting = { ...(await settingOf(bench)), tests: listed };
  const { result, log, durationMs } = await runGrader(bench, setting, { tests: bench.change.testPatch, solution });
  return { grade: gradeOf(result, listed), imageId: setting.image.id, log, durationMs };
}

export async function gradePrediction(
  services: ContainerServices,
  predictionId: number,
  signal: AbortSignal,
): Promise<void> {
  const prediction = await findPendingPrediction(services.db, predictionId);
  if (!prediction) return;
  const bench = await deskFor(services, prediction.candidateId, signal);
  await settlePrediction(services.db, predictionId, await gradePatch(bench, prediction.patch));
}
