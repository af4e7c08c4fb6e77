import { Prisma } from '../generated/client.ts';
import { reopenAudits } from './audit-queue.ts';
import type { Database, Transaction } from './database.ts';
import { asksOfReview, candidatesWhere, repositoriesWhere, type Selectors } from './selectors.ts';

const PENDING = { outcome: 'pending', reason: null, detail: null };

/** Limits are applied afresh by each run, as the settings may have changed. */
export async function releaseHolds(db: Database, collectionId: string): Promise<void> {
  await db.candidate.updateMany({ where: { collectionId, outcome: 'pending', reason: { not: null } }, data: PENDING });
  await reopenAudits(db, { candidate: { collectionId }, outcome: 'pending', reason: { not: null } });
}

/** The attempt stays the same, so that finished builds and runs are not repeated. */
export async function reopenErrored(db: Database, collectionId: string): Promise<void> {
  await db.$transaction([
    db.search.updateMany({ where: { collectionId, error: { not: null } }, data: { error: null, done: false } }),
    db.repository.updateMany({ where: { collectionId, outcome: 'errored' }, data: PENDING }),
    db.candidate.updateMany({ where: { collectionId, outcome: 'errored' }, data: PENDING }),
  ]);
  await reopenAudits(db, { candidate: { collectionId }, outcome: 'errored' });
}

/** Starts a new attempt for the rejected and errored among these. Earlier builds, runs and decisions are kept. */
export async function reopenCandidates(tx: Transaction, selected: Prisma.CandidateWhereInput): Promise<void> {
  const where = { AND: [selected, { outcome: { in: ['rejected', 'errored'] } }] };
  const data = { ...PENDING, cause: null, lead: Prisma.DbNull, attempt: { increment: 1 }, openedAt: new Date() };
  await tx.verdict.deleteMany({ where: { candidate: where } });
  await tx.environment.deleteMany({ where: { candidate: where } });
  await tx.candidate.updateMany({ where: { ...where, stage: { in: ['harvest', 'statement'] } }, data });
  // The recipe may have changed, so even a candidate rejected by its tests starts from its environment.
  await tx.candidate.updateMany({ where, data: { ...data, stage: 'environment' } });
}

export interface Reopened {
  repositories: string[];
  candidates: string[];
}

/** What `retry` does. Retrying a repository's builds also reopens what was set aside because they failed. */
export function reopenRejections(db: Database, collectionId: string, selectors: Selectors, dryRun: boolean) {
  return db.$transaction(async (tx): Promise<Reopened> => {
    const ended = { outcome: { in: ['rejected', 'errored'] } };
    const chosen = { AND: [candidatesWhere(collectionId, selectors), ended] };
    const rebuilt = await tx.candidate.groupBy({ by: ['repositoryId'], where: { ...chosen, stage: 'environment' } });
    const rebuiltIds = rebuilt.map(({ repositoryId }) => repositoryId);
    const candidates = { OR: [chosen, { repositoryId: { in: rebuiltIds }, reason: 'repo-unbuildable' }] };
    const repositories = { AND: [repositoriesWhere(collectionId, selectors), ended] };

    // Only where the selectors ask about review, and no person has taken the task up.
    const inReview = { AND: [candidatesWhere(collectionId, selectors), { review: { labels: { none: {} } } }] };
    const audits = {
      candidate: inReview,
      outcome: { in: asksOfReview(selectors) ? ['rejected', 'unsettled', 'errored'] : [] },
    };
    const all = { OR: [candidates, { audit: audits }] };

    const reopened = {
      repositories: (await tx.repository.findMany({ where: repositories, select: { name: true } })).map((r) => r.name),
      candidates: (await tx.candidate.findMany({ where: all, select: { publicId: true }, orderBy: { id: 'asc' } })).map(
        ({ publicId }) => publicId,
      ),
    };
    if (dryRun) return reopened;
    await tx.repository.updateMany({ where: repositories, data: { ...PENDING, attempt: { increment: 1 } } });
    await tx.repository.updateMany({ where: { id: { in: rebuiltIds } }, data: { openedAt: new Date() } });
    await reopenCandidates(tx, candidates);
    await reopenAudits(tx, audits, { attempt: { increment: 1 } });
    return reopened;
  });
}
