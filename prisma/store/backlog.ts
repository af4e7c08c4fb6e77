import { hasLimits, type Collection } from '../../core/domain/collections/collection.ts';
import { latestUnlisted, ListingCursor } from '../../core/domain/repositories/listing-cursor.ts';
import { needingHarvest, type Unharvested, type Waiting } from '../../core/domain/scheduling/backlog.ts';
import { Prisma } from '../generated/client.ts';
import type { Database } from './database.ts';
import { hasHarvested } from './harvest-pages.ts';
import { andRetried, countPlacesTaken, listReady, type ReadyCandidate } from './ready-candidates.ts';

/** The lease of a repository that a run of the collection's workflow has finished with. */
export const doneIn = (pass: string) => `${pass}/done`;

export interface NeededHarvest extends Unharvested {
  lease: string | null;
  servedAt: Date | null;
}

export interface BacklogRequest {
  /** A run of the collection's workflow. What it has finished with is left out. */
  pass?: string;
  repositoryId?: number;
  /** How many ready candidates to list where no limit says. */
  take?: number;
}

/** What is still to be harvested, and what is ready to be built, as far as the collection's limits want either. */
export async function readBacklog(db: Database, collection: Collection, request: BacklogRequest = {}) {
  const { id: collectionId, settings, retriedSince } = collection;
  const { targetTasks, maxTasksPerRepo: each } = settings;
  const within = { collectionId, repositoryId: request.repositoryId };
  const runnable = { ...within, retriedSince };
  // This is read first, so that a pull request that is harvested meanwhile is in both lists and not in neither.
  const unharvested = await listUnharvested(db, collection, request);
  if (!hasLimits(settings)) {
    const waiting = request.take ? await listReady(db, runnable, request.take) : [];
    return { needed: unharvested, waiting: waiting.map(withTime), isFull: false, fullRepositories: [] };
  }

  const taken = await countPlacesTaken(db, targetTasks === undefined ? within : { collectionId });
  const total = [...taken.values()].reduce((left, count) => left - count, targetTasks ?? Infinity);
  const own = new Map([...taken].map(([id, count]) => [id, (each ?? Infinity) - count]));
  const waiting = (await listReady(db, runnable, total, each === undefined ? undefined : { each, own })).map(withTime);
  return {
    needed: needingHarvest(unharvested, waiting, { total, inRepository: (id) => own.get(id) ?? each ?? Infinity }),
    waiting,
    isFull: total <= 0,
    fullRepositories: [...own].filter(([, left]) => left <= 0).map(([id]) => id),
  };
}

function withTime(candidate: ReadyCandidate): ReadyCandidate & Waiting {
  return { ...candidate, mergeTime: candidate.mergedAt?.getTime() ?? Infinity };
}

async function listUnharvested(
  db: Database,
  { id, settings, retriedSince }: Collection,
  { pass = '', repositoryId }: BacklogRequest,
) {
  const hasRetried = Prisma.sql`AND EXISTS (SELECT FROM "Candidate"
    WHERE "repositoryId" = r."id" AND "outcome" = 'pending' AND "stage" = 'harvest' ${andRetried(retriedSince)})`;
  const rows = await db.$queryRaw<
    (Pick<NeededHarvest, 'repositoryId' | 'lease' | 'servedAt'> & {
      outcome: string;
      cursor: unknown;
      hasPulls: boolean | null;
      mergedAt: Date | null;
    })[]
  >`
    SELECT r."id" AS "repositoryId", r."turn" AS "lease", r."servedAt", r."outcome", r."cursor", c.*
    FROM "Repository" r LEFT JOIN LATERAL (
      SELECT true AS "hasPulls", "mergedAt" FROM "Candidate"
      WHERE "repositoryId" = r."id" AND "outcome" = 'pending' AND "stage" = 'harvest' AND ${settings.through !== 'screen'}
      ORDER BY "mergedAt" DESC NULLS FIRST LIMIT 1) c ON true
    WHERE r."collectionId" = ${id}::uuid ${repositoryId === undefined ? Prisma.empty : Prisma.sql`AND r."id" = ${repositoryId}`}
      AND r."outcome" <> 'errored' AND r."turn" IS DISTINCT FROM ${doneIn(pass)}
      AND (r."outcome" = 'pending' OR r."cursor" IS NOT NULL OR c."hasPulls") ${retriedSince ? hasRetried : Prisma.empty}
    ORDER BY r."id"`;
  return rows.map(({ outcome, cursor, hasPulls, mergedAt, ...row }): NeededHarvest => {
    const unlisted = latestUnlisted({ outcome, cursor: ListingCursor.nullable().parse(cursor) });
    const listed = hasPulls ? (mergedAt?.getTime() ?? Infinity) : -Infinity;
    return { ...row, latest: Math.max(unlisted, listed), isUnlisted: outcome === 'pending' };
  });
}

/** If no pull request has passed harvest yet, the repositories that have a listing and have not been tried. */
export async function listUntriedBeforeFirstCandidate(db: Database, collectionId: string): Promise<number[]> {
  if (await hasHarvested(db, collectionId)) return [];
  const where = { collectionId, outcome: 'accepted', candidates: { none: { outcome: { not: 'pending' } } } };
  return (await db.repository.findMany({ where, select: { id: true } })).map(({ id }) => id);
}
