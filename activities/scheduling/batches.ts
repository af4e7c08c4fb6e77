// Decides which candidates get containers next. It runs only between batches, when none of its candidates is in
// flight, and waits for the harvest that could change a batch. So it follows merge order and not who finished first.
import type { Collection } from '../../core/domain/collections/collection.ts';
import type { Config } from '../../core/domain/collections/config.ts';
import { isFinalBatch } from '../../core/domain/scheduling/backlog.ts';
import { stagesAfter } from '../../core/domain/stages.ts';
import { plural } from '../../core/util/text.ts';
import { readBacklog, type BacklogRequest } from '../../prisma/store/backlog.ts';
import { rejectCandidates } from '../../prisma/store/candidates.ts';
import type { Database } from '../../prisma/store/database.ts';
import {
  countBuilt,
  countFailedEnvironments,
  hasEnvironment,
  hasHeld,
  holdPending,
  holdRepositories,
  listReopenedTasks,
  listUnnamed,
  returnUnscreened,
  type ReadyCandidate,
} from '../../prisma/store/ready-candidates.ts';
import { assignRecipeHints } from './recipe-hints.ts';

const LARGEST_GROWN_BATCH = 32;

export type BatchScope = Pick<BacklogRequest, 'pass' | 'repositoryId'>;

/**
 * The ids of the next batch, newest first, from one repository or from all. It is empty when nothing is left to run, or
 * more must be harvested first.
 */
export async function nextBatch(db: Database, collection: Collection, scope: BatchScope = {}): Promise<number[]> {
  const batch = await chooseBatch(db, collection, scope);
  await assignRecipeHints(
    db,
    batch.filter(({ hasBegun }) => !hasBegun),
  );
  return batch.map(({ id }) => id);
}

async function chooseBatch(db: Database, collection: Collection, scope: BatchScope): Promise<ReadyCandidate[]> {
  const { through, config } = collection.settings;
  const within = { collectionId: collection.id, repositoryId: scope.repositoryId };
  // Some may have been harvested before the collection had a screener.
  if (config.models.screener) await returnUnscreened(db, within);
  await holdPending(db, within, 'held-by-through', stagesAfter(through));

  // A task that is being built again already has its place under the limits, so it goes first.
  const size = await batchSize(db, config, within.repositoryId);
  const reopened = await listReopenedTasks(db, { ...within, retriedSince: collection.retriedSince }, size);
  if (reopened.length > 0) return interruptedFirst(reopened);

  // Later candidates wait for the one that was stopped, as its recipe may be their hint.
  if (config.agents.maxSpend !== undefined && (await hasHeld(db, collection.id, 'budget-spent'))) {
    await holdPending(db, within, 'budget-spent');
  }

  for (;;) {
    const { waiting, needed, isFull, fullRepositories } = await readBacklog(db, collection, { ...scope, take: size });
    if (isFull) await holdPending(db, within, 'target-reached');
    await holdRepositories(db, fullRepositories, 'repo-limit-reached');
    const newest = waiting.slice(0, size);
    if (!newest.some(({ hasBegun }) => hasBegun) && !isFinalBatch(newest, size, needed)) return [];

    const batch = interruptedFirst(newest);
    let isStale = false;
    for (const repositoryId of new Set(batch.map((candidate) => candidate.repositoryId))) {
      isStale ||= await giveUpIfUnbuildable(db, repositoryId, config.environment.giveUpAfter);
    }
    if (!isStale) return batch;
  }
}

/** A batch that was interrupted ends before the next begins, so that the next takes its hints from all of it. */
function interruptedFirst(candidates: ReadyCandidate[]): ReadyCandidate[] {
  const begun = candidates.filter(({ hasBegun }) => hasBegun);
  return begun.length > 0 ? begun : candidates;
}

/**
 * Slots are idle at each end of a batch, which is small only so that the next can take hints from it. So a repository's
 * batches grow with each candidate that needed no repair, and shrink by a whole batch with each that did.
 */
async function batchSize(db: Database, config: Config, repositoryId: number | undefined): Promise<number> {
  const least = config.concurrency.candidates;
  if (repositoryId === undefined) return least;
  const { built, unrepaired } = await countBuilt(db, repositoryId);
  // One goes ahead, so that a whole batch does not pay the installer for the same recipe.
  if (built === 0 && config.models.installer) return 1;
  return Math.max(least, Math.min(least + 2 * unrepaired - least * (built - unrepaired), LARGEST_GROWN_BATCH));
}

/** Returns whether it rejected any candidate. */
async function giveUpIfUnbuildable(db: Database, repositoryId: number, giveUpAfter: number): Promise<boolean> {
  if (await hasEnvironment(db, repositoryId)) return false;
  const failed = await countFailedEnvironments(db, repositoryId);
  if (failed < giveUpAfter) return false;

  const others = await listUnnamed(db, repositoryId);
  const why = `${plural(failed, 'environment')} of this repository failed, and none succeeded`;
  await rejectCandidates(
    db,
    others.map((candidate) => ({ candidate, reason: 'repo-unbuildable', why })),
  );
  return others.length > 0;
}
