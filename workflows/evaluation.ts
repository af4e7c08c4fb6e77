import { continueAsNew, defineSignal, setHandler } from '@temporalio/workflow';
import { WAKE_SIGNAL } from '../core/queues.ts';
import { historyIsLong } from './children.ts';
import { recordingFaults } from './faults.ts';
import { books, containers } from './proxies.ts';

export interface EvaluationWorkflowInput {
  evaluationId: number;
}

const PREDICTIONS_A_PAGE = 500;

/** Grades whatever Postgres says is pending. Somebody is waiting for it, so it goes before a collection's work. */
export async function evaluationWorkflow({ evaluationId }: EvaluationWorkflowInput): Promise<void> {
  let wakes = 0;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    wakes++;
  });
  for (;;) {
    const wakesBefore = wakes;
    if (historyIsLong()) await continueAsNew<typeof evaluationWorkflow>({ evaluationId });
    const page = await books.nextPredictions({ evaluationId, take: PREDICTIONS_A_PAGE });
    if (page.length === 0 && wakes === wakesBefore) return;
    await Promise.all(
      page.map((predictionId) => {
        const grade = () => containers(1).gradePrediction({ predictionId });
        return recordingFaults({ kind: 'prediction', predictionId }, grade, undefined);
      }),
    );
  }
}
