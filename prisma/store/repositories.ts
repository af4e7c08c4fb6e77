import { CollectionSettings } from '../../core/collection.ts';
import { ListingCursor } from '../../core/listing-cursor.ts';
import type { PullRequest } from '../../core/pull-request.ts';
import { candidateId, RepositoryFacts } from '../../core/repository.ts';
import { storable } from '../../core/text.ts';
import type { FaultReason, Rejection } from '../../core/vocabulary.ts';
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

export type ScreeningResult = { evidence: string[]; facts?: RepositoryFacts } & (
  | { outcome: 'passed' }
  | { outcome: 'rejected'; reason: Rejection<'screen'> }
  | { outcome: 'errored'; reason: FaultReason }
);

/** A repository that passes stays pending until its listing ends. Does nothing if this attempt is already decided. */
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
    const { count } = await tx.repository.updateMany({ where: { id, attempt, admitted, outcome: 'pending' }, data });
    if (count === 0 || (admitted && outcome === 'passed')) return;
    await tx.decision.create({ data: { repositoryId: id, attempt, stage: 'screen', outcome, reason, evidence } });
  });
}

export async function addCandidates(
  db: Database,
  repository: Repository,
  pulls: readonly PullRequest[],
  areNamed = false,
) {
  for (const chunk of inChunks(pulls)) {
    const data = chunk.map((pull) => ({
      collectionId: repository.collectionId,
      repositoryId: repository.id,
      number: pull.number,
      publicId: candidateId(repository.name, pull.number),
      pull: storable(pull),
      mergedAt: pull.mergedAt,
      named: areNamed || repository.namedPulls.includes(pull.number),
    }));
    await db.candidate.createMany({ data, skipDuplicates: true });
  }
}

/** Those of its candidates that harvest has not turned away. */
export async function takenNumbers(db: Database, repositoryId: number): Promise<number[]> {
  const where = { repositoryId, NOT: { stage: 'harvest', outcome: 'rejected' } };
  return (await db.candidate.findMany({ where, select: { number: true } })).map(({ number }) => number);
}

/** The numbers given with --pr that have no candidate yet. */
export async function unlistedNamedPulls(db: Database, { id, namedPulls }: Repository): Promise<number[]> {
  const listed = await pullNumbersAmong(db, id, namedPulls);
  return namedPulls.filter((number) => !listed.includes(number));
}

/**
 * Stores how far a listing has come; with no cursor it has ended. Returns false, and stores nothing, if `collect` was
 * called meanwhile, as that may have asked for more.
 */
export async function saveListing(
  db: Database,
  { id, attempt }: Repository,
  { cursor, listedThrough }: { cursor?: ListingCursor; listedThrough?: string },
): Promise<boolean> {
  const data = { cursor: cursor ?? Prisma.DbNull, listedThrough, outcome: cursor ? 'pending' : 'accepted' };
  return (await db.repository.updateMany({ where: { id, attempt, outcome: 'pending' }, data })).count > 0;
}

export async function pullNumbersAmong(db: Database, repositoryId: number, numbers: number[]): Promise<number[]> {
  const rows = await db.candidate.findMany({
    where: { repositoryId, number: { in: numbers } },
    select: { number: true },
  });
  return rows.map(({ number }) => number);
}
