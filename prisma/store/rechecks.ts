// A task is sound only for the grader that validated it, so one from another release is checked again.
import { GRADER_VERSION } from '../../core/grading.ts';
import { storableText } from '../../core/text.ts';
import type { Prisma } from '../generated/client.ts';
import type { Candidate } from './candidates.ts';
import type { Database } from './database.ts';

const UNCHECKED = { OR: [{ graderVersion: null }, { graderVersion: { not: GRADER_VERSION } }] };

/** The ids of these accepted tasks that today's grader has yet to run. */
export async function findUnchecked(db: Database, tasks: Prisma.CandidateWhereInput): Promise<number[]> {
  const where = { ...UNCHECKED, candidate: { ...tasks, outcome: 'accepted' } };
  const found = await db.verdict.findMany({ where, select: { candidateId: true }, orderBy: { candidateId: 'asc' } });
  return found.map(({ candidateId }) => candidateId);
}

/** A task that does not hold is rejected at `filter`, and keeps all that is stored of it. Only the first result counts. */
export async function settleRecheck(
  db: Database,
  candidate: Candidate,
  holds: boolean,
  sentences: string[],
): Promise<void> {
  const { id: candidateId, repositoryId, attempt } = candidate;
  const evidence = sentences.map(storableText);
  const ending = holds ? { outcome: 'passed' } : { outcome: 'rejected', reason: 'recheck-failed' };
  await db.$transaction(async (tx) => {
    const where = { candidateId, ...UNCHECKED, candidate: { attempt } };
    if ((await tx.verdict.updateMany({ where, data: { graderVersion: GRADER_VERSION } })).count === 0) return;
    if (!holds) await tx.candidate.update({ where: { id: candidateId }, data: { ...ending, detail: evidence[0] } });
    await tx.decision.create({ data: { repositoryId, candidateId, attempt, stage: 'filter', ...ending, evidence } });
  });
}
