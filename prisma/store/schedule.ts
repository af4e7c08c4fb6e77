// Decides which candidates get containers next. It runs only between waves, when none of its candidates is in
// flight, so its decisions follow merge order and not who finished first.
import type { Collection } from '../../core/domain/collections/collection.ts';
import type { Config } from '../../core/domain/collections/config.ts';
import { isAfter, STAGES } from '../../core/domain/stages.ts';
import type { Hold } from '../../core/domain/vocabulary.ts';
import { plural } from '../../core/util/text.ts';
import { Prisma, type Candidate } from '../generated/client.ts';
import { rejectCandidates, toCandidate } from './candidates.ts';
import type { Database } from './database.ts';
import { NOT_DROPPED } from './dropped.ts';
import { assignRecipeHints } from './recipe-hints.ts';

export const READY = { outcome: 'pending', reason: null, stage: { not: 'harvest' } };

/** The tasks that take up a place under the limits. */
const COUNTED = { outcome: 'accepted', ...NOT_DROPPED };

const LARGEST_GROWN_WAVE = 32;

/** The ids of the next wave, newest first, from one repository or from all. Empty when nothing is left to run. */
export async function nextWave(db: Database, collection: Collection, repositoryId?: number): Promise<number[]> {
  const { through, targetTasks = Infinity, maxTasksPerRepo = Infinity, config } = collection.settings;
  const collectionId = collection.id;
  const ready = { collectionId, repositoryId, ...READY };
  if (config.models.screener) {
    // These were harvested before the collection had a screener.
    const unscreened = { ...ready, stage: 'environment', screening: { is: null }, builds: { none: {} } };
    await db.candidate.updateMany({ where: unscreened, data: { stage: 'statement' } });
  }
  await holdBeyondThrough(db, collection, repositoryId);
  if (!isAfter(through, 'harvest')) return [];

  const size = await waveSize(db, config, repositoryId);
  const reopened = await reopenedTasks(db, collectionId, repositoryId, size);
  if (reopened.length > 0) {
    const begun = reopened.filter(({ recipeHint }) => recipeHint !== null);
    if (begun.length === 0) await assignRecipeHints(db, reopened);
    return (begun.length > 0 ? begun : reopened).map(({ id }) => id);
  }

  const wanted = targetTasks - (await db.candidate.count({ where: { collectionId, ...COUNTED } }));
  if (wanted <= 0) {
    await hold(db, ready, 'target-reached');
    return [];
  }

  // Later candidates wait for the one that was stopped, as they may learn from it.
  const stopped = { collectionId, outcome: 'pending', reason: 'budget-spent' };
  if (config.agents.maxSpend !== undefined && (await db.candidate.count({ where: stopped, take: 1 })) > 0) {
    await hold(db, ready, 'budget-spent');
    return [];
  }

  for (;;) {
    const next = await db.candidate.findMany({
      where: ready,
      select: { id: true, repositoryId: true, mergedAt: true, recipeHint: true },
      orderBy: [{ mergedAt: { sort: 'desc', nulls: 'first' } }, { number: 'desc' }, { publicId: 'asc' }],
      take: Math.min(size, wanted),
    });
    // A wave that was interrupted ends before the next begins, which can then learn from all of it.
    const begun = next.filter(({ recipeHint }) => recipeHint !== null);
    const newest = begun.length > 0 ? begun : next;
    const wave = new Set<number>();
    let changed = false;
    for (const id of new Set(newest.map((candidate) => candidate.repositoryId))) {
      const room = maxTasksPerRepo - (await db.candidate.count({ where: { repositoryId: id, ...COUNTED } }));
      if (room <= 0) await hold(db, { ...ready, repositoryId: id }, 'repo-limit-reached');
      changed ||= room <= 0 || (await giveUpIfUnbuildable(db, id, config.environment.giveUpAfter));
      const own = newest.filter((candidate) => candidate.repositoryId === id);
      for (const candidate of own.slice(0, room)) wave.add(candidate.id);
    }
    if (changed) continue;
    const chosen = newest.filter(({ id }) => wave.has(id));
    await assignRecipeHints(
      db,
      chosen.filter(({ recipeHint }) => recipeHint === null),
    );
    return chosen.map(({ id }) => id);
  }
}

/** Those that were accepted until this attempt. They have their places under the limits, so they go before the others. */
function reopenedTasks(db: Database, collectionId: string, repositoryId: number | undefined, take: number) {
  const inRepository = repositoryId === undefined ? Prisma.empty : Prisma.sql`AND c."repositoryId" = ${repositoryId}`;
  return db.$queryRaw<Pick<Candidate, 'id' | 'repositoryId' | 'mergedAt' | 'recipeHint'>[]>`
    SELECT c."id", c."repositoryId", c."mergedAt", c."lead" AS "recipeHint" FROM "Candidate" c
    WHERE c."collectionId" = ${collectionId}::uuid ${inRepository} AND c."attempt" > 1
      AND c."outcome" = 'pending' AND c."reason" IS NULL AND c."stage" <> 'harvest' AND (
        SELECT d."stage" = 'filter' AND d."outcome" = 'passed' FROM "Decision" d
        WHERE d."candidateId" = c."id" AND d."attempt" = c."attempt" - 1 AND d."stage" <> 'review'
        ORDER BY d."id" DESC LIMIT 1)
    ORDER BY c."lead" IS NULL, c."mergedAt" DESC, c."number" DESC, c."publicId" LIMIT ${take}`;
}

/**
 * Slots stand idle at each end of a wave, which is small only so that the next can learn from it. So a repository's
 * waves grow with each candidate that had nothing to teach, and shrink by a whole wave with each that had.
 */
async function waveSize(db: Database, config: Config, repositoryId: number | undefined): Promise<number> {
  const least = config.concurrency.candidates;
  if (repositoryId === undefined) return least;
  const built = await db.candidate.count({ where: { repositoryId, builds: { some: {} } } });
  // One goes ahead, so that a whole wave does not pay the installer for the same recipe.
  if (built === 0 && config.models.installer) return 1;
  const plain = await db.candidate.count({
    where: {
      repositoryId,
      environment: { scope: { path: ['level'], equals: 'suite' } },
      builds: { every: { cause: null, repairs: { isEmpty: true } } },
    },
  });
  return Math.max(least, Math.min(least + 2 * plain - least * (built - plain), LARGEST_GROWN_WAVE));
}

export async function holdBeyondThrough(db: Database, { id, settings }: Collection, repositoryId?: number) {
  const stage = { in: STAGES.filter((name) => isAfter(name, settings.through)) };
  await hold(db, { collectionId: id, repositoryId, ...READY, stage }, 'held-by-through');
}

async function hold(db: Database, where: Prisma.CandidateWhereInput, reason: Hold): Promise<void> {
  await db.candidate.updateMany({ where, data: { reason } });
}

async function giveUpIfUnbuildable(db: Database, repositoryId: number, giveUpAfter: number): Promise<boolean> {
  if (await db.environment.findFirst({ where: { candidate: { repositoryId } }, select: { candidateId: true } })) {
    return false;
  }
  const { openedAt } = await db.repository.findUniqueOrThrow({ where: { id: repositoryId } });
  const failed = await db.build.groupBy({
    by: ['layer'],
    where: { rung: 1, createdAt: { gte: openedAt }, candidate: { repositoryId, outcome: 'rejected' } },
  });
  if (failed.length < giveUpAfter) return false;

  const others = await db.candidate.findMany({ where: { repositoryId, ...READY, named: false } });
  const why = `${plural(failed.length, 'environment')} of this repository failed, and none succeeded`;
  await rejectCandidates(
    db,
    others.map((row) => ({ candidate: toCandidate(row), reason: 'repo-unbuildable', why })),
  );
  return others.length > 0;
}
