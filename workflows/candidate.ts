import { executeChild } from '@temporalio/workflow';
import { whenIdIsFree } from './children.ts';
import { recordingFaults } from './faults.ts';
import { books, containers } from './proxies.ts';

export interface CandidateWorkflowInput {
  candidateId: number;
}

/** Later stages go first, so that candidates finish one after another and not all at the end. */
export async function candidateWorkflow(input: CandidateWorkflowInput): Promise<void> {
  if (!(await containers(3).prepareEnvironment(input))) return;
  if (!(await containers(2).runThreeStates(input))) return;
  await containers(1).filterCandidate(input);
}

/** Runs the next wave of candidates, of one repository or of all. Returns false if there was none. */
export async function runWave(collectionId: string, repositoryId?: number): Promise<boolean> {
  const wave = await books.nextWave({ collectionId, repositoryId });
  await Promise.all(
    wave.map((candidateId) => {
      const workflowId = `candidate/${collectionId}/${candidateId}`;
      const run = () => whenIdIsFree(() => executeChild(candidateWorkflow, { workflowId, args: [{ candidateId }] }));
      return recordingFaults({ kind: 'candidate', candidateId }, run, undefined);
    }),
  );
  return wave.length > 0;
}
