import { continueAsNew, defineSignal, executeChild, setHandler } from '@temporalio/workflow';
import { WAKE_SIGNAL } from '../core/queues.ts';
import { runWave } from './candidate.ts';
import { forEachAtMost, historyIsLong, whenIdIsFree } from './children.ts';
import { recordingFaults, waitingOutLimits } from './faults.ts';
import { books, stages } from './proxies.ts';
import { repositoryWorkflow } from './repository.ts';

type Position = { at: 'search' | 'candidates' } | { at: 'repositories'; afterId: number };

export interface CollectionWorkflowInput {
  collectionId: string;
  position?: Position;
  /** Work was added during this pass, so another follows it. */
  again?: boolean;
}

const REPOSITORIES_A_PAGE = 100;

/** Does whatever Postgres says is pending. It holds no other state, so a new one can always take an old one's place. */
export async function collectionWorkflow(input: CollectionWorkflowInput): Promise<void> {
  const { collectionId } = input;
  let again = input.again ?? false;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    again = true;
  });

  let position: Position | undefined = input.position ?? { at: 'search' };
  while (position) {
    if (historyIsLong()) await continueAsNew<typeof collectionWorkflow>({ collectionId, position, again });
    position = await advance(collectionId, position);
  }
  if (again) await continueAsNew<typeof collectionWorkflow>({ collectionId });
}

async function advance(collectionId: string, position: Position): Promise<Position | undefined> {
  switch (position.at) {
    case 'search': {
      const search = () => waitingOutLimits(collectionId, () => stages.searchPage({ collectionId }));
      const more = await recordingFaults({ kind: 'search', collectionId }, search, true);
      return more ? position : { at: 'repositories', afterId: 0 };
    }
    case 'repositories': {
      const page = await books.nextRepositories({ collectionId, afterId: position.afterId, take: REPOSITORIES_A_PAGE });
      await forEachAtMost(page.repositoriesAtOnce, page.repositoryIds, (repositoryId) => {
        const workflowId = `repository/${collectionId}/${repositoryId}`;
        const input = { collectionId, repositoryId, runsCandidates: !page.hasTarget };
        const run = () => whenIdIsFree(() => executeChild(repositoryWorkflow, { workflowId, args: [input] }));
        return recordingFaults({ kind: 'repository', repositoryId }, run, undefined);
      });
      const afterId = page.repositoryIds.at(-1);
      return afterId === undefined ? { at: 'candidates' } : { at: 'repositories', afterId };
    }
    case 'candidates':
      return (await runWave(collectionId)) ? position : undefined;
  }
}
