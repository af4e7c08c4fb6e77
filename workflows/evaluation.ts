import { continueAsNew, defineSignal, setHandler, workflowInfo } from '@temporalio/workflow';
import { WAKE_SIGNAL } from '../core/domain/scheduling/queues.ts';
import { forEachAtMost, historyIsLong } from './children.ts';
import { recordingFaults, waitingOutLimits } from './faults.ts';
import { onAHost } from './placement.ts';
import { scheduling } from './proxies.ts';

export interface EvaluationWorkflowInput {
  evaluationId: number;
}

/** Grades whatever Postgres says is pending. Somebody is waiting for it, so it goes before a collection's work. */
export async function evaluationWorkflow({ evaluationId }: EvaluationWorkflowInput): Promise<void> {
  let wakes = 0;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    wakes++;
  });
  for (;;) {
    const wakesBefore = wakes;
    if (historyIsLong()) await continueAsNew<typeof evaluationWorkflow>({ evaluationId });
    const { page, atOnce } = await scheduling.nextPredictions({ evaluationId, queue: workflowInfo().taskQueue });
    if (page.length === 0 && wakes === wakesBefore) return;
    await forEachAtMost(atOnce, page, ({ predictionId, placement }) => {
      const grade = () =>
        waitingOutLimits(placement.collectionId, () =>
          onAHost(placement, { priority: 1, hasBegun: false }, (activities) =>
            activities.gradePrediction({ predictionId }),
          ),
        );
      return recordingFaults({ kind: 'prediction', predictionId }, grade, undefined);
    });
  }
}
