// A repository is harvested newest page first. Each page goes oldest first, so that of two duplicates the earlier is kept.
import { hasLimits } from '../../core/domain/collections/collection.ts';
import { latestUnlisted } from '../../core/domain/repositories/listing-cursor.ts';
import { HARVEST_PAGE_SIZE, harvestPageEnd } from '../../core/domain/scheduling/backlog.ts';
import { stagesAfter } from '../../core/domain/stages.ts';
import type { Prisma } from '../generated/client.ts';
import { toCandidate, type Candidate } from './candidates.ts';
import type { Database, Transaction } from './database.ts';
import type { Repository } from './repositories.ts';

const UNHARVESTED = { stage: 'harvest', outcome: 'pending' };

const NEWEST_FIRST: Prisma.CandidateOrderByWithRelationInput[] = [
  { mergedAt: { sort: 'desc', nulls: 'first' } },
  { number: 'desc' },
];

/** What is left of the newest unfinished page. It is empty until all of that page is listed. */
export async function nextToHarvest(db: Transaction, repository: Repository): Promise<Candidate[]> {
  const { id: repositoryId, outcome, settings } = repository;
  const unlisted = latestUnlisted(repository);
  if (outcome === 'errored' || unlisted === Infinity || settings.through === 'screen') return [];

  const page: Pick<Prisma.CandidateFindManyArgs, 'where' | 'take'> | undefined =
    unlisted === -Infinity && !hasLimits(settings)
      ? { where: { repositoryId, ...UNHARVESTED }, take: HARVEST_PAGE_SIZE }
      : await pageByRank(db, repository, unlisted);
  const rows = page ? await db.candidate.findMany({ ...page, orderBy: NEWEST_FIRST }) : [];
  return rows.reverse().map(toCandidate);
}

export async function hasHarvested(db: Transaction, collectionId: string): Promise<boolean> {
  const where = { collectionId, stage: { in: stagesAfter('harvest') } };
  return (await db.candidate.findFirst({ where, select: { id: true } })) !== null;
}

async function pageByRank(db: Transaction, { id: repositoryId, collectionId, settings }: Repository, unlisted: number) {
  const ranked = await db.$queryRaw<{ id: number; rank: number; mergedAt: Date | null }[]>`
    WITH c AS (
      SELECT "id", "mergedAt", "stage" = 'harvest' AND "outcome" = 'pending' AS "isLeft",
        row_number() OVER (ORDER BY "mergedAt" DESC NULLS FIRST, "number" DESC)::int - 1 AS "rank"
      FROM "Candidate" WHERE "repositoryId" = ${repositoryId})
    SELECT "id", "rank", "mergedAt" FROM c WHERE "rank" >= (SELECT min("rank") FROM c WHERE "isLeft")
    ORDER BY "rank" LIMIT ${HARVEST_PAGE_SIZE}`;
  const first = ranked[0]?.rank ?? 0;
  // Each page costs a request for its issues, and a small one serves only to get the first build going.
  const isUnhurried = !hasLimits(settings) && (await hasHarvested(db, collectionId));
  const end = isUnhurried ? first + HARVEST_PAGE_SIZE : harvestPageEnd(first, hasLimits(settings));
  const last = ranked.find(({ rank }) => rank === end - 1);
  const isListed = unlisted === -Infinity || (last && (last.mergedAt?.getTime() ?? Infinity) > unlisted);
  const ids = ranked.filter(({ rank }) => rank < end).map(({ id }) => id);
  return isListed ? { where: { id: { in: ids }, ...UNHARVESTED } } : undefined;
}

/**
 * The candidate that already has this fix. It `jumpedAhead` if it is the later one, and came first only through a fault
 * or by being on a newer page. Under a limit the newer page's stays, as the older page is not always harvested.
 */
export async function findOriginal(db: Database, repository: Repository, candidate: Candidate, fingerprint: string) {
  const { id, repositoryId, attempt } = candidate;
  const original = await db.candidate.findFirst({
    where: { repositoryId, id: { not: id }, stage: { not: 'harvest' }, change: { fingerprint } },
    select: { id: true, publicId: true },
  });
  if (!original) return undefined;
  const later = await db.candidate.findFirstOrThrow({
    where: { id: { in: [id, original.id] } },
    select: { id: true },
    orderBy: NEWEST_FIRST,
  });
  const fault = await db.decision.findFirst({
    where: { candidateId: id, stage: 'harvest', outcome: 'errored' },
    orderBy: { id: 'asc' },
  });
  const inThisHarvest = attempt === 1 && !hasLimits(repository.settings);
  const since = [
    ...(fault ? [{ id: { gt: fault.id } }] : []),
    ...(inThisHarvest ? [{ createdAt: { gt: repository.harvestedAt ?? new Date(0) } }] : []),
  ];
  const passedSince = { candidateId: original.id, stage: 'harvest', outcome: 'passed', OR: since };
  return { ...original, jumpedAhead: later.id !== id && (await db.decision.count({ where: passedSince })) > 0 };
}
