// A label counts only while its task has the statement and patches that it judged.
import { labelStateOf, textHashOf, type Role } from '../../core/domain/review/label-state.ts';
import { Scores } from '../../core/domain/review/questionnaire.ts';
import { Prisma } from '../generated/client.ts';
import type { Transaction } from './database.ts';

const COLUMNS = Prisma.sql`"id", "candidateId", "reviewerId", "role", "answers", "scores", "confirms", "textHash", "createdAt"`;

export async function getTextHash(tx: Transaction, candidateId: number): Promise<string> {
  return textHashOf(await tx.change.findUniqueOrThrow({ where: { candidateId } }));
}

/**
 * Sets aside the labels of another text, brings back those of the present one, and works the outcome out again. It is
 * for a task that has just been accepted, as a statement may change more than once on the way there.
 */
export async function renewReview(tx: Transaction, candidateId: number): Promise<void> {
  const [review] = await tx.$queryRaw<{ isSampled: boolean }[]>`
    SELECT "isSampled" FROM "Review" WHERE "candidateId" = ${candidateId} AND "byPeople" FOR NO KEY UPDATE`;
  if (!review) return;
  const textHash = await getTextHash(tx, candidateId);
  const setAside = await tx.$executeRaw`
    WITH moved AS (DELETE FROM "Label" WHERE "candidateId" = ${candidateId} AND "textHash" <> ${textHash} RETURNING *)
    INSERT INTO "PastLabel" (${COLUMNS}) SELECT ${COLUMNS} FROM moved`;
  const broughtBack = await tx.$executeRaw`
    WITH moved AS (DELETE FROM "PastLabel" WHERE "candidateId" = ${candidateId} AND "textHash" = ${textHash} RETURNING *)
    INSERT INTO "Label" (${COLUMNS}) SELECT ${COLUMNS} FROM moved`;
  if (setAside + broughtBack === 0) return;

  const rows = await tx.label.findMany({ where: { candidateId }, orderBy: { id: 'asc' } });
  const labels = rows.map((row) => ({ ...row, role: row.role as Role, scores: Scores.parse(row.scores) }));
  const state = labelStateOf(labels, review.isSampled);
  await tx.review.update({ where: { candidateId }, data: { ...state, scores: state.scores ?? Prisma.DbNull } });
}
