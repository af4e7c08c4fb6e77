import type { Candidate } from './candidates.ts';
import type { Transaction } from './database.ts';

/** `copies`: the image has no later release of the project. `controls`: the fix resolves the task in it, and an empty patch does not. */
export type ImageCheck = 'copies' | 'controls';

export async function hasPassed(db: Transaction, candidate: Candidate, imageId: string, check: ImageCheck) {
  const { id: candidateId, attempt } = candidate;
  return (await db.imageCheck.count({ where: { candidateId, attempt, imageId, check } })) > 0;
}

/** False if that was known. */
export async function recordPassed(db: Transaction, candidate: Candidate, imageId: string, check: ImageCheck) {
  const data = { candidateId: candidate.id, attempt: candidate.attempt, imageId, check };
  return (await db.imageCheck.createMany({ data, skipDuplicates: true })).count > 0;
}
