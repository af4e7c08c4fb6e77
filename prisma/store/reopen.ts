import { CONTAINER_STAGES } from '../../core/domain/stages.ts';
import { Prisma } from '../generated/client.ts';
import { reopenAudits, restartAudits } from './audit-queue.ts';
import type { Database, Transaction } from './database.ts';
import { asksOfReview, candidatesWhere, repositoriesWhere, type Selectors } from './selectors.ts';
import { leaveCompanions } from './splits.ts';
import { reopenErroredMeasurements } from './strength.ts';
import { abandonPredictions } from './take-back.ts';

const PENDING = { outcome: 'pending', reason: null, detail: null };
const ENDED = { outcome: { in: ['rejected', 'errored'] } };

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
  await reopenErroredMeasurements(db, collectionId);
}

/** Starts a new attempt for the rejected and errored among these. Earlier builds, runs and decisions are kept. */
export function reopenCandidates(tx: Transaction, selected: Prisma.CandidateWhereInput): Promise<void> {
  return startAttempt(tx, { AND: [selected, ENDED] });
}

/** What followed from a run of its tests is worked out again. People judged its statement and patches, which stay. */
async function reopenTasks(tx: Transaction, tasks: Prisma.CandidateWhereInput): Promise<void> {
  await abandonPredictions(tx, tasks);
  await restartAudits(tx, { candidate: tasks });
  await leaveCompanions(tx, tasks);
  await startAttempt(tx, tasks);
}

async function startAttempt(tx: Transaction, where: Prisma.CandidateWhereInput): Promise<void> {
  const data = { ...PENDING, cause: null, recipeHint: Prisma.DbNull, attempt: { increment: 1 }, openedAt: new Date() };
  await tx.verdict.deleteMany({ where: { candidate: where } });
  await tx.environment.deleteMany({ where: { candidate: where } });
  await tx.candidate.updateMany({ where: { ...where, stage: { notIn: CONTAINER_STAGES } }, data });
  // The recipe may have changed, so even a candidate rejected by its tests starts from its environment.
  await tx.candidate.updateMany({ where, data: { ...data, stage: 'environment' } });
}

export interface Reopened {
  repositories: string[];
  candidates: string[];
}

/** Only an id or the outcome itself reaches an accepted task. Selectors of review ask for the judges, and no build. */
function acceptedAmong(collectionId: string, selectors: Selectors): Prisma.CandidateWhereInput {
  const isAsked = (selectors.id ?? selectors.outcome) !== undefined && !asksOfReview(selectors);
  return { AND: [candidatesWhere(collectionId, selectors), { outcome: { in: isAsked ? ['accepted'] : [] } }] };
}

/** What `retry` does. Retrying a repository's builds also reopens what was set aside because they failed. */
export function reopenRejections(db: Database, collectionId: string, selectors: Selectors, dryRun: boolean) {
  return db.$transaction(async (tx): Promise<Reopened> => {
    const chosen = { AND: [candidatesWhere(collectionId, selectors), ENDED] };
    const tasks = acceptedAmong(collectionId, selectors);
    const repositoriesOf = async (where: Prisma.CandidateWhereInput) =>
      (await tx.candidate.groupBy({ by: ['repositoryId'], where })).map(({ repositoryId }) => repositoryId);
    const rebuiltIds = await repositoriesOf({ ...chosen, stage: 'environment' });
    const candidates = { OR: [chosen, { repositoryId: { in: rebuiltIds }, reason: 'repo-unbuildable' }] };
    const repositories = { AND: [repositoriesWhere(collectionId, selectors), ENDED] };

    // Only where the selectors ask about review, and no person has taken the task up.
    const inReview = { AND: [candidatesWhere(collectionId, selectors), { review: { labels: { none: {} } } }] };
    const audits = {
      candidate: inReview,
      outcome: { in: asksOfReview(selectors) ? ['rejected', 'unsettled', 'errored'] : [] },
    };
    const all = { OR: [candidates, tasks, { audit: audits }] };

    const reopened = {
      repositories: (await tx.repository.findMany({ where: repositories, select: { name: true } })).map((r) => r.name),
      candidates: (await tx.candidate.findMany({ where: all, select: { publicId: true }, orderBy: { id: 'asc' } })).map(
        ({ publicId }) => publicId,
      ),
    };
    if (dryRun) return reopened;
    await tx.repository.updateMany({ where: repositories, data: { ...PENDING, attempt: { increment: 1 } } });
    // These are to be built, so earlier failures no longer count against their repositories. With a screener, one that
    // was set aside stands at the statement stage.
    const reachedBuilds = [{ stage: { in: CONTAINER_STAGES } }, { reason: 'repo-unbuildable' }];
    const builtIds = await repositoriesOf({ OR: [{ ...chosen, OR: reachedBuilds }, tasks] });
    await tx.repository.updateMany({ where: { id: { in: builtIds } }, data: { openedAt: new Date() } });
    await reopenCandidates(tx, candidates);
    await reopenTasks(tx, tasks);
    await restartAudits(tx, audits);
    return reopened;
  });
}

/** By a repository's name, the candidates that were not built because its other builds had failed. */
export async function countGivenUp(db: Database, collectionId: string): Promise<Map<string, number>> {
  const rows = await db.$queryRaw<{ name: string; count: number }[]>`
    SELECT r."name", count(*)::int FROM "Candidate" c JOIN "Repository" r ON r."id" = c."repositoryId"
    WHERE c."collectionId" = ${collectionId}::uuid AND c."reason" = 'repo-unbuildable' GROUP BY 1`;
  return new Map(rows.map(({ name, count }) => [name, count]));
}
