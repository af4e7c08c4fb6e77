import { continueAsNew } from '@temporalio/workflow';
import type { Activities } from '../activities/index.ts';
import { runBatch } from './candidate.ts';
import { historyIsLong } from './children.ts';
import { recordingFaults, waitingOutLimits } from './faults.ts';
import { scheduling, stages } from './proxies.ts';

export type LaneWorkflowInput = Parameters<Activities['nextTurn']>[0] & {
  /** False where the collection has a target, and so picks candidates from all its repositories itself. */
  runsCandidates: boolean;
};
type Turn = NonNullable<Awaited<ReturnType<Activities['nextTurn']>>>;

const PAGES_A_TURN = 20;

/** Gives one repository after another a turn, until none has work that another lane is not doing. */
export async function laneWorkflow(input: LaneWorkflowInput): Promise<void> {
  const { collectionId, lane } = input;
  for (let { last } = input; ;) {
    if (historyIsLong()) await continueAsNew<typeof laneWorkflow>({ ...input, last });
    const turn = await scheduling.nextTurn({ collectionId, lane, last });
    if (!turn) return;
    last = { repositoryId: turn.repositoryId, isDone: await takeTurn(input, turn) };
  }
}

/** Some pages of listing and harvesting, or a wave of candidates. Returns whether the repository has no more. */
async function takeTurn({ collectionId, runsCandidates }: LaneWorkflowInput, turn: Turn): Promise<boolean> {
  const { repositoryId } = turn;
  const attempt = (kind: 'repository' | 'harvest-page', call: () => Promise<boolean>) =>
    recordingFaults<boolean | undefined>({ kind, repositoryId }, () => waitingOutLimits(collectionId, call), undefined);

  let pages = 0;
  const lists = turn.isListing || (await attempt('repository', () => stages.screenRepository({ repositoryId })));
  while (lists && (await attempt('repository', () => stages.listPulls({ repositoryId })))) {
    if (++pages >= PAGES_A_TURN) return false;
  }
  for (;;) {
    const harvested = await attempt('harvest-page', () => stages.harvestPage({ repositoryId }));
    // Later pages wait for one that errored, as it may hold the earlier of two duplicates.
    if (harvested === undefined) return true;
    if (!harvested) break;
    if (++pages >= PAGES_A_TURN) return false;
  }
  return !(runsCandidates && (await runBatch(collectionId, repositoryId)));
}
