import { continueAsNew } from '@temporalio/workflow';
import type { ListingCursor } from '../activities/screen/list-pulls.ts';
import { runWave } from './candidate.ts';
import { historyIsLong } from './children.ts';
import { recordingFaults, waitingOutLimits } from './faults.ts';
import { stages } from './proxies.ts';

type Position = { at: 'screen' | 'harvest' | 'candidates' } | { at: 'list'; cursor: ListingCursor | null };

export interface RepositoryWorkflowInput {
  collectionId: string;
  repositoryId: number;
  /** False where the collection has a target, and so picks candidates from all its repositories itself. */
  runsCandidates: boolean;
  position?: Position;
}

export async function repositoryWorkflow(input: RepositoryWorkflowInput): Promise<void> {
  let position: Position | undefined = input.position ?? { at: 'screen' };
  while (position) {
    if (historyIsLong()) await continueAsNew<typeof repositoryWorkflow>({ ...input, position });
    position = await advance(input, position);
  }
}

async function advance(input: RepositoryWorkflowInput, position: Position): Promise<Position | undefined> {
  const { collectionId, repositoryId } = input;
  const attempt = <T>(kind: 'repository' | 'harvest-page', call: () => Promise<T>, otherwise: T) =>
    recordingFaults({ kind, repositoryId }, () => waitingOutLimits(collectionId, call), otherwise);

  switch (position.at) {
    case 'screen': {
      const passed = await attempt('repository', () => stages.screenRepository({ repositoryId }), false);
      return passed ? { at: 'list', cursor: null } : { at: 'harvest' };
    }
    case 'list': {
      const cursor = await attempt(
        'repository',
        () => stages.listPulls({ repositoryId, cursor: position.cursor }),
        null,
      );
      return cursor ? { at: 'list', cursor } : { at: 'harvest' };
    }
    case 'harvest':
      if (await attempt('harvest-page', () => stages.harvestPage({ repositoryId }), true)) return position;
      return input.runsCandidates ? { at: 'candidates' } : undefined;
    case 'candidates':
      return (await runWave(collectionId, repositoryId)) ? position : undefined;
  }
}
