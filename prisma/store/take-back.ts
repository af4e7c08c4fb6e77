// What happens to a task's predictions, review and split when it stops being a task.
import type { Rejection } from '../../core/domain/stages.ts';
import type { Prisma } from '../generated/client.ts';
import type { Transaction } from './database.ts';

/** These have no tests left to be graded by. Those that were graded stay as they are. */
export async function abandonPredictions(tx: Transaction, candidate: Prisma.CandidateWhereInput): Promise<void> {
  await tx.prediction.updateMany({
    where: { candidate, outcome: 'pending' },
    data: { outcome: 'errored', reason: 'task-changed', detail: 'its task was reopened or taken back' },
  });
}

/**
 * Rejects at harvest a candidate that had passed it. Its builds, runs, decisions and people's labels are kept. Work on
 * it that is in flight is no longer pending, and so stores nothing.
 */
export async function takeBack(tx: Transaction, id: number, reason: Rejection<'harvest'>, why: string) {
  const state = { stage: 'harvest', outcome: 'rejected', reason };
  const { repositoryId, attempt } = await tx.candidate.update({
    where: { id },
    data: { ...state, cause: null, detail: why, splitId: null },
  });
  await tx.decision.create({ data: { repositoryId, candidateId: id, attempt, ...state, evidence: [why] } });
  await abandonPredictions(tx, { id });
  // Harvest will give it its first statement and tests again.
  await tx.screening.deleteMany({ where: { candidateId: id } });
  await tx.audit.deleteMany({ where: { candidateId: id } });
  await tx.review.deleteMany({ where: { candidateId: id, byPeople: false } });
  await tx.verdict.deleteMany({ where: { candidateId: id } });
  await tx.environment.deleteMany({ where: { candidateId: id } });
}

/** The earlier of two duplicates takes the later's place in a split too, so that its fix stays out of the rest. */
export async function displace(tx: Transaction, laterId: number, earlier: { id: number; publicId: string }) {
  const split = await tx.split.findFirst({ where: { tasks: { some: { id: laterId } } } });
  await takeBack(tx, laterId, 'duplicate', `${earlier.publicId} makes the same change to the code`);
  if (split) await tx.candidate.update({ where: { id: earlier.id }, data: { splitId: split.parentId ?? split.id } });
}
