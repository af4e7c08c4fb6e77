import { executeChild, workflowInfo } from '@temporalio/workflow';
import type { Placement } from '../activities/scheduling/dispatch.ts';
import { candidateWorkflowId } from '../core/domain/scheduling/queues.ts';
import { whenIdIsFree } from './children.ts';
import { recordingFaults, waitingOutLimits } from './faults.ts';
import { onAHost } from './placement.ts';
import { scheduling, stages } from './proxies.ts';

export interface CandidateWorkflowInput {
  candidateId: number;
  placement: Placement;
  /** It stands at the statement stage. */
  screens?: boolean;
}

const STAGES = ['prepareEnvironment', 'runThreeStates', 'filterCandidate'] as const;

/** Each stage follows the one before to its host, which has the image. */
export async function candidateWorkflow({ candidateId, placement, screens }: CandidateWorkflowInput): Promise<void> {
  const patiently = <T>(call: () => Promise<T>) => waitingOutLimits(placement.collectionId, call);
  if (screens && !(await patiently(() => stages.screenStatement({ candidateId })))) return;
  let { host } = placement;
  for (const [i, stage] of STAGES.entries()) {
    // Later stages go first, so that candidates finish one after another and not all at the end.
    const turn = { priority: STAGES.length - i, hasBegun: i > 0 };
    const result = await patiently(() =>
      onAHost({ ...placement, host }, turn, (activities) => activities[stage]({ candidateId })),
    );
    if (!result.goesOn) return;
    host = result.host;
  }
}

/** Runs the next wave of candidates, of one repository or of all. Returns false if there was none. */
export async function runBatch(collectionId: string, repositoryId?: number): Promise<boolean> {
  const wave = await scheduling.nextWave({ collectionId, queue: workflowInfo().taskQueue, repositoryId });
  await Promise.all(
    wave.map((input) => {
      const { candidateId } = input;
      const workflowId = candidateWorkflowId(collectionId, candidateId);
      const run = () => whenIdIsFree(() => executeChild(candidateWorkflow, { workflowId, args: [input] }));
      return recordingFaults({ kind: 'candidate', candidateId }, run, undefined);
    }),
  );
  return wave.length > 0;
}
