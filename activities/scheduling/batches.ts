// Decides which candidates get containers next. It runs only between batches, when none of its candidates is in
// flight, so its decisions follow merge order and not who finished first.
import type { Collection } from '../../core/domain/collections/collection.ts';
import type { Config } from '../../core/domain/collections/config.ts';
import { isAfter, stagesAfter } from '../../core/domain/stages.ts';
import type { Hold } from '../../core/domain/vocabulary.ts';
import { plural } from '../../core/util/text.ts';
import { rejectCandidates } from '../../prisma/store/candidates.ts';
import type { Database } from '../../prisma/store/database.ts';
import {
  countBuilt,
  countFailedEnvironments,
  countKept,
  hasEnvironment,
  hasHeld,
  holdReady,
  listReady,
  listReopenedTasks,
  listUnnamed,
  returnUnscreened,
  type ReadyCandidate,
  type Within,
} from '../../prisma/store/ready-candidates.ts';
import { assignRecipeHints } from './recipe-hints.ts';

const LARGEST_GROWN_BATCH = 32;

/** The ids of the next batch, newest first, from one repository or from all. Empty when nothing is left to run. */
export async function nextBatch(db: Database, collection: Collection, repositoryId?: number): Promise<number[]> {
  const batch = await chooseBatch(db, collection, { collectionId: collection.id, repositoryId });
  await assignRecipeHints(
    db,
    batch.filter(({ hasBegun }) => !hasBegun),
  );
  return batch.map(({ id }) => id);
}

async function chooseBatch(db: Database, collection: Collection, within: Within): Promise<ReadyCandidate[]> {
  const { through, targetTasks = Infinity, config } = collection.settings;
  async function holdAll(reason: Hold): Promise<[]> {
    await holdReady(db, within, reason);
    return [];
  }

  // Some may have been harvested before the collection had a screener.
  if (config.models.screener) await returnUnscreened(db, within);
  await holdReady(db, within, 'held-by-through', stagesAfter(through));
  if (!isAfter(through, 'harvest')) return [];

  // A task that is being built again already has its place under the limits, so it goes first.
  const size = await batchSize(db, config, within.repositoryId);
  const reopened = await listReopenedTasks(db, within, size);
  if (reopened.length > 0) return interruptedFirst(reopened);

  const wanted = targetTasks - (await countKept(db, { collectionId: collection.id }));
  if (wanted <= 0) return holdAll('target-reached');
  // Later candidates wait for the one that was stopped, as its recipe may be their hint.
  if (config.agents.maxSpend !== undefined && (await hasHeld(db, collection.id, 'budget-spent'))) {
    return holdAll('budget-spent');
  }

  for (;;) {
    const newest = interruptedFirst(await listReady(db, within, Math.min(size, wanted)));
    const batch = await withinRepositoryLimits(db, collection, newest);
    if (batch) return batch;
  }
}

/** A batch that was interrupted ends before the next begins, so that the next takes its hints from all of it. */
function interruptedFirst(candidates: ReadyCandidate[]): ReadyCandidate[] {
  const begun = candidates.filter(({ hasBegun }) => hasBegun);
  return begun.length > 0 ? begun : candidates;
}

/** Undefined if a repository has just been found full or unbuildable, so that others may take its candidates' places. */
async function withinRepositoryLimits(db: Database, { id, settings }: Collection, candidates: ReadyCandidate[]) {
  const { maxTasksPerRepo = Infinity, config } = settings;
  const chosen = new Set<ReadyCandidate>();
  let isStale = false;
  for (const repositoryId of new Set(candidates.map((candidate) => candidate.repositoryId))) {
    const within = { collectionId: id, repositoryId };
    const room = maxTasksPerRepo - (await countKept(db, within));
    if (room <= 0) await holdReady(db, within, 'repo-limit-reached');
    isStale ||= room <= 0 || (await giveUpIfUnbuildable(db, repositoryId, config.environment.giveUpAfter));
    const own = candidates.filter((candidate) => candidate.repositoryId === repositoryId);
    for (const candidate of own.slice(0, room)) chosen.add(candidate);
  }
  return isStale ? undefined : candidates.filter((candidate) => chosen.has(candidate));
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
