import { linksOf } from '../../core/domain/changes/links.ts';
import type { PullRequest } from '../../core/domain/changes/pull-request.ts';
import { CollectionSettings } from '../../core/domain/collections/collection.ts';
import type { TaskOrigin } from '../../core/domain/origins.ts';
import { ListingCursor, type ListingProgress } from '../../core/domain/repositories/listing-cursor.ts';
import { candidateId, RepositoryFacts, TWIN_STEP } from '../../core/domain/repositories/repository.ts';
import type { Rejection } from '../../core/domain/stages.ts';
import type { FaultReason } from '../../core/domain/vocabulary.ts';
import { storable } from '../../core/util/text.ts';
import { Prisma, type Repository as RepositoryRow } from '../generated/client.ts';
import { inChunks, type Database, type Transaction } from './database.ts';

export interface Repository extends Omit<RepositoryRow, 'facts' | 'cursor'> {
  cursor: ListingCursor | null;
  facts: RepositoryFacts | null;
  settings: CollectionSettings;
}

export async function getRepository(db: Transaction, id: number): Promise<Repository> {
  const { collection, ...row } = await db.repository.findUniqueOrThrow({
    where: { id },
    include: { collection: true },
  });
  return {
    ...row,
    facts: RepositoryFacts.nullable().parse(row.facts),
    cursor: ListingCursor.nullable().parse(row.cursor),
    settings: CollectionSettings.parse(collection.settings),
  };
}

/** What GitHub called it when it was last screened. Its own name stays, as its candidates' ids are made from that. */
export function currentName({ name, facts }: Repository): string {
  return facts?.name ?? name;
}

/** The name under which the collection already has this GitHub repository, if it does. */
export async function findTwin(db: Database, { id, collectionId }: Repository, githubId: number) {
  return (await db.repository.findFirst({ where: { collectionId, githubId, id: { not: id } } }))?.name;
}

/** The names of the later repositories on GitHub that have never been screened. */
export async function listUnscreenedAfter(
  db: Database,
  { id, collectionId }: Repository,
  take: number,
): Promise<string[]> {
  const where = { collectionId, id: { gt: id }, folder: null, outcome: 'pending', admitted: false };
  const rows = await db.repository.findMany({ where, select: { name: true }, orderBy: { id: 'asc' }, take });
  return rows.map(({ name }) => name);
}

export type ScreeningResult = { evidence: string[]; facts?: RepositoryFacts } & (
  | { outcome: 'passed' }
  | { outcome: 'rejected'; reason: Rejection<'screen'> }
  | { outcome: 'errored'; reason: FaultReason }
);

/** Its screening is still to come, or its listing is unfinished. */
const UNDECIDED = { OR: [{ outcome: 'pending' }, { outcome: 'accepted', cursor: { not: Prisma.DbNull } }] };

/** A repository that passes stays pending until a page is listed. Does nothing if this attempt is already decided. */
export async function settleRepository(
  db: Transaction,
  repository: Repository,
  result: ScreeningResult,
): Promise<void> {
  const { id, attempt, admitted } = repository;
  const { facts, evidence, outcome } = storable(result);
  const reason = 'reason' in result ? result.reason : null;
  const data: Prisma.RepositoryUpdateManyMutationInput =
    outcome === 'passed'
      ? { admitted: true }
      : { outcome, reason, detail: evidence[0], ...(outcome === 'rejected' && { cursor: Prisma.DbNull }) };
  if (facts) {
    // Ids are made from the name, so it follows GitHub's spelling only until there are candidates.
    const name = admitted ? repository.name : facts.name;
    Object.assign(data, { facts, name, githubId: facts.githubId, language: repository.language ?? facts.language });
  }
  await db.$transaction(async (tx) => {
    const { count } = await tx.repository.updateMany({ where: { id, attempt, admitted, ...UNDECIDED }, data });
    if (count === 0 || (admitted && outcome === 'passed')) return;
    await tx.decision.create({ data: { repositoryId: id, attempt, stage: 'screen', outcome, reason, evidence } });
  });
}

export function addCandidates(db: Database, repository: Repository, pulls: readonly PullRequest[], areNamed = false) {
  const isNamed = (number: number) => areNamed || repository.namedPulls.includes(number);
  return addListed(
    db,
    repository,
    pulls.map((pull) => ({ number: pull.number, pull, named: isNamed(pull.number) })),
  );
}

/** What a candidate is made from, and the number in its id. That is its own number, unless two share one. */
export interface Listed {
  number: number;
  pull: PullRequest;
  named: boolean;
  /** Left out for a pull request, whose links decide. */
  origin?: TaskOrigin;
}

export async function addListed(db: Transaction, repository: Repository, listed: readonly Listed[]): Promise<void> {
  for (const chunk of inChunks(listed)) {
    const data = chunk.map(({ number, pull, named, origin }) => ({
      collectionId: repository.collectionId,
      repositoryId: repository.id,
      number,
      publicId: candidateId(repository.name, number),
      pull: storable(pull),
      origin: origin ?? (linksOf(pull, currentName(repository)).length > 0 ? 'issue' : 'pull'),
      mergedAt: pull.mergedAt,
      named,
    }));
    await db.candidate.createMany({ data, skipDuplicates: true });
  }
}

/** The numbers given with --pr that have no candidate yet. */
export async function unlistedNamedPulls(db: Database, { id, namedPulls }: Repository): Promise<number[]> {
  const listed = await db.candidate.findMany({
    where: { repositoryId: id, number: { in: namedPulls } },
    select: { number: true },
  });
  return namedPulls.filter((number) => !listed.some((each) => each.number === number));
}

/** Those of these commits that a candidate is made from or was merged as, and the numbers that commits have taken. */
export async function findListedCommits(db: Database, repositoryId: number, commits: string[]) {
  const rows = await db.$queryRaw<{ number: number; commit: string | null }[]>`
    SELECT "number", "pull" ->> 'mergeCommit' AS "commit" FROM "Candidate"
    WHERE "repositoryId" = ${repositoryId} AND ("origin" = 'commit' OR "pull" ->> 'mergeCommit' = ANY(${commits}::text[]))`;
  return { commits: new Set(rows.map(({ commit }) => commit)), numbers: new Set(rows.map(({ number }) => number)) };
}

/** Stores how far a listing has come, unless `collect` was called meanwhile, as that may have asked for more. */
export async function saveListing(
  db: Database,
  { id, attempt }: Repository,
  { cursor, listedThrough }: ListingProgress,
): Promise<void> {
  const data = { cursor: cursor ?? Prisma.DbNull, listedThrough, outcome: 'accepted' };
  await db.repository.updateMany({ where: { id, attempt, ...UNDECIDED }, data });
}

/** The repositories whose older pull requests are not listed yet. */
export function countPartlyListed(db: Database, collectionId: string): Promise<number> {
  return db.repository.count({ where: { collectionId, outcome: 'accepted', cursor: { not: Prisma.DbNull } } });
}

/** Those that are the numbers of pull requests in one numbering, by default the newest. */
export async function pullNumbersAmong(db: Database, repositoryId: number, numbers: number[], numbering = 0) {
  const rows = await db.$queryRaw<{ number: number }[]>`
    SELECT ("pull" ->> 'number')::int AS "number" FROM "Candidate"
    WHERE "repositoryId" = ${repositoryId} AND ("number" = ANY(${numbers}::bigint[]) OR "number" > ${TWIN_STEP})
      AND "origin" <> 'commit' AND coalesce(("pull" ->> 'numbering')::int, 0) = ${numbering}`;
  return rows.map(({ number }) => number).filter((number) => numbers.includes(number));
}

/**
 * Whether each repository, in every collection, still needs its clone. A folder's is kept for rejected candidates too,
 * as they can be retried and no other copy may be left.
 */
export function listRepositoryNeeds(db: Database) {
  return db.$queryRaw<{ id: number; collectionId: string; origin: string; isNeeded: boolean }[]>`
    SELECT r."id", r."collectionId", coalesce(r."folder", r."facts" ->> 'cloneUrl', '') AS "origin",
      r."folder" IS NOT NULL OR r."outcome" = 'pending' OR r."cursor" IS NOT NULL OR EXISTS (
        SELECT FROM "Candidate" c WHERE c."repositoryId" = r."id" AND c."outcome" <> 'rejected') AS "isNeeded"
    FROM "Repository" r WHERE r."admitted"`;
}
