// The reviews of a collection or one split: what each reviewer does next, and how far they have come.
import { LAST_STAGE } from '../../core/domain/stages.ts';
import { agreementIn, type LabelPair } from '../../core/domain/review/agreement.ts';
import { ROLES, type Role } from '../../core/domain/review/label-state.ts';
import { Scores } from '../../core/domain/review/questionnaire.ts';
import { Prisma } from '../generated/client.ts';
import type { Database } from './database.ts';
import { candidatesWhere } from './selectors.ts';
import { inSplit } from './splits.ts';

export interface ReviewScope {
  collectionId: string;
  split?: string;
}

/** Gives `v`, the review, and `c`, its task. One that has been excluded since, or is with models alone, is left out. */
function reviewsIn({ collectionId, split }: ReviewScope): Prisma.Sql {
  return Prisma.sql`"Review" v JOIN "Candidate" c ON c."id" = v."candidateId" AND v."byPeople"
    AND c."collectionId" = ${collectionId}::uuid AND c."outcome" = 'accepted' AND ${inSplit(split)}`;
}

function isOpenTo(reviewerId: number, role: Role): Prisma.Sql {
  const own = Prisma.sql`"candidateId" = c."id" AND "reviewerId" = ${reviewerId}`;
  return Prisma.sql`v."step" = ${role}
    AND (${role === 'settle'} OR NOT EXISTS (SELECT FROM "Label" WHERE ${own}))
    AND (${role !== 'check'} OR NOT EXISTS (SELECT FROM "LabelView" WHERE ${own}))`;
}

/**
 * Picks a task, and holds its place for an hour with an empty draft. The reviewer's own drafts come first, then tasks
 * that lack only their label, and last those that others have open. After a skip, the tasks go round in order.
 */
export function claimNext(db: Database, scope: ReviewScope, reviewerId: number, role: Role, skipped?: number) {
  const places = role === 'label' ? 2 : 1;
  const onward = skipped === undefined ? Prisma.empty : Prisma.sql`"id" <= ${skipped}, "id",`;
  return db.$transaction(async (tx): Promise<string | undefined> => {
    await tx.draft.deleteMany({ where: { reviewerId, role, answers: { equals: {} }, setAside: { equals: [] } } });
    const [next] = await tx.$queryRaw<{ id: number; publicId: string }[]>`
      SELECT "id", "publicId" FROM (
        SELECT c."id", c."publicId", coalesce(d."isOwn", false) AS "isOwn", coalesce(d."others", 0) + coalesce(l."count", 0) AS "taken"
        FROM ${reviewsIn(scope)}
        LEFT JOIN (
          SELECT "candidateId", bool_or("reviewerId" = ${reviewerId}) AS "isOwn",
            count(*) FILTER (WHERE "reviewerId" <> ${reviewerId} AND "updatedAt" > now() - interval '1 hour') AS "others"
          FROM "Draft" WHERE "role" = ${role} GROUP BY 1) d ON d."candidateId" = c."id"
        LEFT JOIN (SELECT "candidateId", count(*) FROM "Label" WHERE ${role === 'label'} GROUP BY 1) l ON l."candidateId" = c."id"
        WHERE ${isOpenTo(reviewerId, role)}) open
      ORDER BY ${onward} "isOwn" DESC, "taken" >= ${places}, "taken" DESC, "id" LIMIT 1`;
    if (next)
      await tx.draft.createMany({
        data: { candidateId: next.id, reviewerId, role, answers: {} },
        skipDuplicates: true,
      });
    return next?.publicId;
  });
}

export async function countOpenTo(db: Database, scope: ReviewScope, reviewerId: number): Promise<Record<Role, number>> {
  const counts = { label: 0, settle: 0, check: 0 };
  for (const role of ROLES) {
    const [row] = await db.$queryRaw<{ count: number }[]>`
      SELECT count(*)::int FROM ${reviewsIn(scope)} WHERE ${isOpenTo(reviewerId, role)}`;
    counts[role] = row?.count ?? 0;
  }
  return counts;
}

export function countUnsent(db: Database, { collectionId, split }: ReviewScope): Promise<number> {
  const accepted = candidatesWhere(collectionId, { stage: [LAST_STAGE], outcome: ['accepted'], split });
  return db.candidate.count({ where: { ...accepted, NOT: { review: { byPeople: true } } } });
}

export type ReviewProgress = Awaited<ReturnType<typeof getReviewProgress>>;

export async function getReviewProgress(db: Database, scope: ReviewScope) {
  const rows = await db.$queryRaw<{ step: string; outcome: string; count: number }[]>`
    SELECT v."step", v."outcome", count(*)::int FROM ${reviewsIn(scope)} GROUP BY 1, 2`;
  const [checks = { done: 0, confirmed: 0 }] = await db.$queryRaw<{ done: number; confirmed: number }[]>`
    SELECT count(*)::int AS "done", count(*) FILTER (WHERE l."confirms")::int AS "confirmed"
    FROM ${reviewsIn(scope)} JOIN "Label" l ON l."candidateId" = c."id" AND l."role" = 'check'`;
  const count = (part?: 'step' | 'outcome', value?: string) =>
    rows.reduce((all, row) => all + (!part || row[part] === value ? row.count : 0), 0);
  return {
    sent: count(),
    kept: count('outcome', 'accepted'),
    dropped: count('outcome', 'rejected'),
    toLabel: count('step', 'label'),
    toSettle: count('step', 'settle'),
    toCheck: count('step', 'check'),
    checks,
    agreement: agreementIn(await labelPairs(db, scope)),
  };
}

async function labelPairs(db: Database, scope: ReviewScope): Promise<LabelPair[]> {
  const rows = await db.$queryRaw<{ first: string; second: string; a: unknown; b: unknown; count: number }[]>`
    SELECT p."name" AS "first", q."name" AS "second", a."scores" AS "a", b."scores" AS "b", count(*)::int
    FROM ${reviewsIn(scope)}
    JOIN "Label" a ON a."candidateId" = c."id" AND a."role" = 'label'
    JOIN "Label" b ON b."candidateId" = c."id" AND b."role" = 'label' AND b."reviewerId" > a."reviewerId"
    JOIN "Reviewer" p ON p."id" = a."reviewerId" JOIN "Reviewer" q ON q."id" = b."reviewerId"
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2`;
  return rows.map(({ first, second, a, b, count }) => ({
    reviewers: [first, second],
    scores: [Scores.parse(a), Scores.parse(b)],
    count,
  }));
}
