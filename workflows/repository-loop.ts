import { continueAsNew } from '@temporalio/workflow';
import type { Activities } from '../activities/index.ts';
import { runBatch } from './candidate.ts';
import { historyIsLong } from './children.ts';
import { recordingFaults, waitingOutLimits } from './faults.ts';
import { scheduling, stages } from './proxies.ts';

export type RepositoryLoopInput = Parameters<Activities['nextTurn']>[0] & {
  /** False where the collection has a target, and so picks candidates from all its repositories itself. */
  runsCandidates: boolean;
};
type Lease = NonNullable<Awaited<ReturnType<Activities['nextTurn']>>>;

/** Workflows in flight know the loop by this name. */
export const REPOSITORY_LOOP = 'laneWorkflow';

const PAGES_PER_LEASE = 20;

/** Leases one repository after another, until none has work that another loop is not doing. */
export async function repositoryLoop(input: RepositoryLoopInput): Promise<void> {
  const { collectionId, lane } = input;
  for (let { last } = input; ;) {
    if (historyIsLong()) await continueAsNew<typeof repositoryLoop>({ ...input, last });
    const lease = await scheduling.nextTurn({ collectionId, lane, last });
    if (!lease) return;
    last = { repositoryId: lease.repositoryId, isDone: await workOn(input, lease) };
  }
}

/** Some pages of listing and harvesting, or a batch of candidates. Returns whether the repository has no more. */
async function workOn({ collectionId, runsCandidates }: RepositoryLoopInput, lease: Lease): Promise<boolean> {
  const { repositoryId } = lease;
  const attempt = (kind: 'repository' | 'harvest-page', call: () => Promise<boolean>) =>
    recordingFaults<boolean | undefined>({ kind, repositoryId }, () => waitingOutLimits(collectionId, call), undefined);

  let pages = 0;
  const lists = lease.isListing || (await attempt('repository', () => stages.screenRepository({ repositoryId })));
  while (lists && (await attempt('repository', () => stages.listPulls({ repositoryId })))) {
    if (++pages >= PAGES_PER_LEASE) return false;
  }
  for (;;) {
    const harvested = await attempt('harvest-page', () => stages.harvestPage({ repositoryId }));
    // Later pages wait for one that errored, as it may hold the earlier of two duplicates.
    if (harvested === undefined) return true;
    if (!harvested) break;
    if (++pages >= PAGES_PER_LEASE) return false;
  }
  return !(runsCandidates && (await runBatch(collectionId, repositoryId)));
}
