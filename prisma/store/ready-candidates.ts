// The candidates that wait for a container, and the counts by which activities/scheduling/ chooses among them.
import type { Collection } from '../../core/domain/collections/collection.ts';
import { LAST_STAGE, type Stage } from '../../core/domain/stages.ts';
import type { Hold } from '../../core/domain/vocabulary.ts';
import { Prisma } from '../generated/client.ts';
import { toCandidate, type Candidate } from './candidates.ts';
import type { Database } from './database.ts';
import { NOT_DROPPED } from './dropped.ts';

export const READY = { outcome: 'pending', reason: null, stage: { not: 'harvest' } };

/** A collection, or one repository of it. */
export interface Within {
  collectionId: string;
  repositoryId?: number;
}

type Runnable = Within & Pick<Collection, 'retriedSince'>;

/** A condition to add on a candidate's columns. It is empty unless only retries are being run. */
export function andRetried(since: Date | undefined): Prisma.Sql {
  return since ? Prisma.sql`AND "attempt" > 1 AND "openedAt" >= ${since}` : Prisma.empty;
}

export interface ReadyCandidate extends Pick<Candidate, 'id' | 'repositoryId' | 'mergedAt'> {
  /** It has been in a batch in this attempt, and so has its recipe hint. */
  hasBegun: boolean;
}

/** The newest first. With `places`, no more from a repository than it has places: `own`, or else `each`. */
export function listReady(
  db: Database,
  { collectionId, repositoryId, retriedSince }: Runnable,
  take: number,
  places?: { each: number; own: ReadonlyMap<number, number> },
): Promise<ReadyCandidate[]> {
  const newestFirst = Prisma.sql`ORDER BY "mergedAt" DESC NULLS FIRST, "number" DESC, "publicId"`;
  const inRepository = repositoryId === undefined ? Prisma.empty : Prisma.sql`AND "repositoryId" = ${repositoryId}`;
  const ready = Prisma.sql`"Candidate" WHERE "collectionId" = ${collectionId}::uuid ${inRepository}
    AND "outcome" = 'pending' AND "reason" IS NULL AND "stage" <> 'harvest' ${andRetried(retriedSince)}`;
  const chosen = places
    ? Prisma.sql`(SELECT "id", "repositoryId", "mergedAt", "number", "publicId", "lead",
          row_number() OVER (PARTITION BY "repositoryId" ${newestFirst}) AS "place" FROM ${ready}) c
        LEFT JOIN unnest(${[...places.own.keys()]}::int[], ${[...places.own.values()]}::int[])
          AS own("repositoryId", "places") USING ("repositoryId")
        WHERE "place" <= coalesce("places", ${places.each}::int)`
    : ready;
  return db.$queryRaw`
    SELECT "id", "repositoryId", "mergedAt", "lead" IS NOT NULL AS "hasBegun" FROM ${chosen}
    ${newestFirst} LIMIT ${Number.isFinite(take) ? Math.max(0, take) : null}`;
}

/** The newest that is ready for a build, among the repositories that have had none. */
export function findNewestUnbuilt(db: Database, within: Within) {
  return db.candidate.findFirst({
    where: {
      ...within,
      ...READY,
      stage: 'environment',
      repository: { candidates: { none: { builds: { some: {} } } } },
    },
    select: { id: true, repositoryId: true, mergedAt: true },
    orderBy: [{ mergedAt: { sort: 'desc', nulls: 'first' } }, { number: 'desc' }],
  });
}

/** The ready candidates that were accepted until this attempt: those that have begun, and then the newest. */
export function listReopenedTasks(db: Database, { collectionId, repositoryId, retriedSince }: Runnable, take: number) {
  const inRepository = repositoryId === undefined ? Prisma.empty : Prisma.sql`AND c."repositoryId" = ${repositoryId}`;
  return db.$queryRaw<ReadyCandidate[]>`
    SELECT c."id", c."repositoryId", c."mergedAt", c."lead" IS NOT NULL AS "hasBegun" FROM "Candidate" c
    WHERE c."collectionId" = ${collectionId}::uuid ${inRepository} AND c."attempt" > 1 ${andRetried(retriedSince)}
      AND c."outcome" = 'pending' AND c."reason" IS NULL AND c."stage" <> 'harvest' AND (
        SELECT d."stage" = ${LAST_STAGE} AND d."outcome" = 'passed' FROM "Decision" d
        WHERE d."candidateId" = c."id" AND d."attempt" = c."attempt" - 1 AND d."stage" <> 'review'
        ORDER BY d."id" DESC LIMIT 1)
    ORDER BY c."lead" IS NULL, c."mergedAt" DESC, c."number" DESC, c."publicId" LIMIT ${take}`;
}

/** The ready candidates that the user did not ask for by number. */
export async function listUnnamed(db: Database, repositoryId: number): Promise<Candidate[]> {
  return (await db.candidate.findMany({ where: { repositoryId, ...READY, named: false } })).map(toCandidate);
}

/** Holds what is pending at these stages, or else at any, the unharvested too. */
export async function holdPending(db: Database, within: Within, reason: Hold, stages?: Stage[]): Promise<void> {
  await db.candidate.updateMany({ where: { ...within, ...READY, stage: stages && { in: stages } }, data: { reason } });
}

export async function holdRepositories(db: Database, ids: number[], reason: Hold): Promise<void> {
  await db.candidate.updateMany({ where: { repositoryId: { in: ids }, ...READY, stage: undefined }, data: { reason } });
}

/** Moves those that have neither a screening nor a build back to the statement stage. */
export async function returnUnscreened(db: Database, within: Within): Promise<void> {
  const where = { ...within, ...READY, stage: 'environment', screening: { is: null }, builds: { none: {} } };
  await db.candidate.updateMany({ where, data: { stage: 'statement' } });
}

/**
 * By repository, what counts against the limits: the accepted tasks that no review has dropped, and the candidates that
 * only wait for the user to let them go on.
 */
export async function countPlacesTaken(db: Database, within: Within): Promise<Map<number, number>> {
  const paused = { ...READY, reason: { in: ['held-by-through', 'budget-spent'] satisfies Hold[] } };
  const where = { ...within, OR: [{ outcome: 'accepted', ...NOT_DROPPED }, paused] };
  const counts = await db.candidate.groupBy({ by: 'repositoryId', where, _count: true });
  return new Map(counts.map(({ repositoryId, _count: count }) => [repositoryId, count]));
}

export async function hasHeld(db: Database, collectionId: string, reason: Hold): Promise<boolean> {
  return (await db.candidate.count({ where: { collectionId, outcome: 'pending', reason }, take: 1 })) > 0;
}

/** A repository's candidates that have had a build, and those whose first recipe ran the whole suite with no repair. */
export async function countBuilt(db: Database, repositoryId: number): Promise<{ built: number; unrepaired: number }> {
  const unrepaired = {
    environment: { scope: { path: ['level'], equals: 'suite' } },
    builds: { every: { cause: null, repairs: { isEmpty: true } } },
  };
  return {
    built: await db.candidate.count({ where: { repositoryId, builds: { some: {} } } }),
    unrepaired: await db.candidate.count({ where: { repositoryId, ...unrepaired } }),
  };
}

export async function hasEnvironment(db: Database, repositoryId: number): Promise<boolean> {
  return (await db.environment.count({ where: { candidate: { repositoryId } }, take: 1 })) > 0;
}

/** The different dependency layers that rejected candidates began with, since the repository was added or retried. */
export async function countFailedEnvironments(db: Database, repositoryId: number): Promise<number> {
  const { openedAt } = await db.repository.findUniqueOrThrow({ where: { id: repositoryId } });
  const where = { rung: 1, createdAt: { gte: openedAt }, candidate: { repositoryId, outcome: 'rejected' } };
  return (await db.build.groupBy({ by: ['layer'], where })).length;
}
