// One task's review: sending it, its drafts and its labels.
import { isDeepStrictEqual } from 'node:util';
import { isDrawnForCheck, isKept, labelStateOf, whyBarred, type Role } from '../../core/domain/review/label-state.ts';
import { Answers, fieldsAsked, Scores, scoresOf } from '../../core/domain/review/questionnaire.ts';
import { storable } from '../../core/util/text.ts';
import { Prisma, type Label } from '../generated/client.ts';
import { inChunks, type Database, type Transaction } from './database.ts';
import { getTextHash } from './past-labels.ts';

/** One reviewer's part in one task's review. */
export interface Assignment {
  candidateId: number;
  reviewerId: number;
  role: Role;
}

export type Review = NonNullable<Awaited<ReturnType<typeof findReview>>>;

/** Returns how many had not been sent before. Those that had keep their labels, and their draw. */
export async function sendToReview(
  db: Database,
  collectionId: string,
  tasks: { candidateId: number }[],
  checkPercent: number,
) {
  let sent = 0;
  for (const chunk of inChunks(tasks)) {
    const data = chunk.map(({ candidateId }) => ({
      candidateId,
      isSampled: isDrawnForCheck(collectionId, candidateId, checkPercent),
    }));
    // People have the last word, so what only models have reviewed starts afresh.
    const ofModels = { candidateId: { in: chunk.map(({ candidateId }) => candidateId) }, byPeople: false };
    const [, { count }] = await db.$transaction([
      db.review.deleteMany({ where: ofModels }),
      db.review.createMany({ data, skipDuplicates: true }),
    ]);
    sent += count;
  }
  return sent;
}

function toLabel({ reviewerId, reviewer, role, answers, scores, createdAt }: Label & { reviewer: { name: string } }) {
  return {
    reviewerId,
    reviewer: reviewer.name,
    role: role as Role,
    createdAt,
    answers: Answers.parse(answers),
    scores: Scores.parse(scores),
  };
}

export async function findReview(db: Transaction, candidateId: number) {
  const byReviewer = { include: { reviewer: { select: { name: true } } }, orderBy: { id: 'asc' } } as const;
  const row = await db.review.findFirst({
    where: { candidateId, byPeople: true, candidate: { outcome: 'accepted' } },
    include: { labels: byReviewer, pastLabels: byReviewer, views: true },
  });
  if (!row) return undefined;
  const labels = row.labels.map(toLabel);
  const pastLabels = row.pastLabels.map(toLabel);
  const viewers = row.views.map(({ reviewerId }) => reviewerId);
  return { isSampled: row.isSampled, labels, pastLabels, viewers, ...labelStateOf(labels, row.isSampled) };
}

/** Is called before the labels of others are shown to a reviewer. */
export async function recordLabelView(db: Database, candidateId: number, reviewerId: number): Promise<void> {
  await db.labelView.createMany({ data: { candidateId, reviewerId }, skipDuplicates: true });
}

/** With the review locked, so that two reviewers cannot both take its last place. */
export function changing<T>(
  db: Database,
  assignment: Assignment,
  work: (tx: Transaction, review: Review) => Promise<T>,
) {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Review" WHERE "candidateId" = ${assignment.candidateId} FOR NO KEY UPDATE`;
    const review = await findReview(tx, assignment.candidateId);
    return review && work(tx, review);
  });
}

function asStored(given: Answers): Answers {
  return storable(Object.fromEntries(fieldsAsked(given).map((field) => [field, given[field]?.trim()])));
}

/** Whether these very answers are stored, as when a form is sent twice. A later settlement may repeat an earlier one. */
export function isSubmitted({ labels }: Review, { reviewerId, role }: Assignment, given: Answers): boolean {
  return (role === 'settle' ? labels.slice(-1) : labels).some(
    (label) =>
      label.reviewerId === reviewerId && label.role === role && isDeepStrictEqual(label.answers, asStored(given)),
  );
}

/**
 * Stores answers that have no problems, or says why it cannot. `labelsSeen` is how many labels there were when the form
 * was opened, as a settlement must have seen them all. `textSeen` is the hash of the text that the form showed.
 */
export async function submitLabel(
  db: Database,
  assignment: Assignment,
  given: Answers,
  labelsSeen: number,
  version?: string,
  textSeen?: string,
) {
  const { candidateId, reviewerId, role } = assignment;
  const answers = asStored(given);
  const scores = scoresOf(given);
  const result = await changing(db, assignment, async (tx, review): Promise<{ refusal?: string }> => {
    if (isSubmitted(review, assignment, given)) return {};
    const refusal = whyBarred(role, reviewerId, review);
    if (refusal) return { refusal };
    const textHash = await getTextHash(tx, candidateId);
    if (textSeen !== undefined && textSeen !== textHash) {
      return {
        refusal: 'The statement or the patches have changed since you opened this task. Read them, and submit again.',
      };
    }
    if (role === 'settle' && labelsSeen !== review.labels.length) {
      return { refusal: 'Another label has come since you opened this task. Read it, and submit again.' };
    }
    const confirms = role === 'check' ? isKept(scores) === (review.outcome === 'accepted') : null;
    await tx.label.create({ data: { ...assignment, answers, scores, confirms, textHash } });
    await tx.draft.deleteMany({ where: { ...assignment, version } });
    const state = labelStateOf([...review.labels, { reviewerId, role, scores }], review.isSampled);
    await tx.review.update({ where: { candidateId }, data: { ...state, scores: state.scores ?? Prisma.DbNull } });
    return {};
  });
  return result ?? { refusal: 'This task is no longer in review.' };
}
