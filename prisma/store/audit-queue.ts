// Which tasks the judges read next, and how their decisions compare with people's.
import { z } from 'zod';
import type { Collection } from '../../core/domain/collections/collection.ts';
import type { Compared } from '../../core/models/calibration.ts';
import type { ModelSetup } from '../../core/models/config.ts';
import { Opinion } from '../../core/models/judging.ts';
import { frozenPartsOf } from '../../core/models/repairing.ts';
import { Prisma } from '../generated/client.ts';
import { toChange } from './candidates.ts';
import { inChunks, type Database, type Transaction } from './database.ts';
import type { ReviewScope } from './review-queue.ts';
import { inSplit } from './splits.ts';

/** The step of a review that only models have. */
const MODELS_STEP = 'models';
const PENDING = { outcome: 'pending', reason: null };

/** An audit that was dropped with an exclusion has left revisions and calls, which a new one must not find. */
const NEXT_ATTEMPT = Prisma.sql`1 + coalesce((SELECT max("attempt") FROM "Revision" WHERE "candidateId" = c."id"), 0)`;

/** The audit of a task that is being built again waits until it is accepted. */
function pendingIn(collectionId: string, isCalibration: boolean): Prisma.AuditWhereInput {
  const setup = isCalibration ? { not: Prisma.DbNull } : { equals: Prisma.DbNull };
  return { candidate: { collectionId, outcome: 'accepted' }, ...PENDING, setup };
}

export function countPendingAudits(db: Database, collectionId: string, isCalibration = false): Promise<number> {
  return db.audit.count({ where: pendingIn(collectionId, isCalibration) });
}

/** Those that wait for their task to be built again count too. */
export async function hasPendingAudits(db: Database, collectionId: string): Promise<boolean> {
  return (
    (await db.audit.count({ where: { ...pendingIn(collectionId, false), candidate: { collectionId } }, take: 1 })) > 0
  );
}

/** A collection with judges sends them every task that it accepts. */
export async function nextAudits(db: Database, { id, settings }: Collection, isCalibration: boolean, take: number) {
  if (!isCalibration && settings.config.models.judges) {
    await db.$executeRaw`
      WITH opened AS (
        INSERT INTO "Audit" ("candidateId", "attempt") SELECT c."id", ${NEXT_ATTEMPT} FROM "Candidate" c
        WHERE c."collectionId" = ${id}::uuid AND c."outcome" = 'accepted'
          AND NOT EXISTS (SELECT FROM "Audit" WHERE "candidateId" = c."id")
        ON CONFLICT DO NOTHING RETURNING "candidateId")
      INSERT INTO "Review" ("candidateId", "isSampled", "byPeople", "step")
      SELECT "candidateId", false, false, ${MODELS_STEP} FROM opened ON CONFLICT DO NOTHING`;
  }
  const where = pendingIn(id, isCalibration);
  const page = await db.audit.findMany({ where, select: { candidateId: true }, orderBy: { candidateId: 'asc' }, take });
  return page.map(({ candidateId }) => candidateId);
}

/** What the judges left to people comes back to them, unless a person has begun on it. */
export async function reopenAudits(
  tx: Transaction,
  where: Prisma.AuditWhereInput,
  more: Prisma.AuditUpdateManyMutationInput = {},
): Promise<void> {
  const found = await tx.audit.findMany({ where, select: { candidateId: true } });
  for (const chunk of inChunks(found)) {
    const candidateId = { in: chunk.map((audit) => audit.candidateId) };
    const isFree = { OR: [{ byPeople: false }, { reason: { not: null }, labels: { none: {} }, drafts: { none: {} } }] };
    await tx.review.updateMany({
      where: { candidateId, ...isFree },
      data: { ...PENDING, byPeople: false, step: MODELS_STEP },
    });
    await tx.audit.updateMany({ where: { candidateId }, data: { ...PENDING, detail: null, ...more } });
  }
}

/** Has tasks judged afresh, as they now are. One that was repaired stays so, and still names its repairer. */
export async function restartAudits(tx: Transaction, where: Prisma.AuditWhereInput): Promise<void> {
  const hadRepairs = { candidate: { revisions: { some: { repairer: { not: null } } } } };
  for (const { candidateId, attempt, revision } of await tx.audit.findMany({ where: { AND: [where, hadRepairs] } })) {
    const { repairer } = (await tx.revision.findFirst({ where: { candidateId, attempt, number: revision } })) ?? {};
    if (!repairer) continue;
    const change = await tx.change.findUniqueOrThrow({ where: { candidateId } });
    const { testPatch, testFiles } = change;
    const frozen = frozenPartsOf(toChange(change));
    await tx.revision.create({
      data: { candidateId, attempt: attempt + 1, number: 0, frozen, testPatch, testFiles, repairer },
    });
  }
  await reopenAudits(tx, where, { attempt: { increment: 1 }, revision: 0 });
}

function reviewedByPeople({ collectionId, split }: ReviewScope): Prisma.Sql {
  return Prisma.sql`"Candidate" c JOIN "Review" v ON v."candidateId" = c."id" AND v."scores" IS NOT NULL
    AND c."collectionId" = ${collectionId}::uuid AND c."outcome" = 'accepted' AND ${inSplit(split)}`;
}

/**
 * Sends these models the tasks that people have settled. The collection's own audits stand, and so do those that a
 * calibration of the same models has finished. Returns whether there is any such task.
 */
export async function openCalibration(db: Database, scope: ReviewScope, given: ModelSetup): Promise<boolean> {
  const setup = JSON.stringify(given);
  const isOther = Prisma.sql`a."setup" -> 'models' <> excluded."setup" -> 'models'`;
  await db.$executeRaw`
    INSERT INTO "Audit" AS a ("candidateId", "attempt", "setup")
    SELECT c."id", ${NEXT_ATTEMPT}, ${setup}::jsonb FROM ${reviewedByPeople(scope)}
    ON CONFLICT ("candidateId") DO UPDATE SET "setup" = excluded."setup", "outcome" = 'pending', "reason" = NULL,
      "detail" = NULL, "attempt" = a."attempt" + (${isOther})::int
    WHERE a."setup" IS NOT NULL AND (${isOther} OR a."outcome" IN ('pending', 'errored'))`;
  return (await db.$queryRaw<unknown[]>`SELECT 1 FROM ${reviewedByPeople(scope)} LIMIT 1`).length > 0;
}

/** Why a calibration has not read some of its tasks. */
export async function findCalibrationFault(db: Database, collectionId: string) {
  const where = {
    candidate: { collectionId, outcome: 'accepted' },
    detail: { not: null },
    setup: { not: Prisma.DbNull },
    outcome: { in: ['pending', 'errored'] },
  };
  return (await db.audit.findFirst({ where }))?.detail ?? undefined;
}

/** The judges' opinions are those on the revision that people saw. */
export async function getCompared(db: Database, scope: ReviewScope): Promise<Compared[]> {
  const found = await db.$queryRaw<{ opinions: unknown; peopleKept: boolean }[]>`
    SELECT r."opinions", v."outcome" = 'accepted' AS "peopleKept" FROM ${reviewedByPeople(scope)}
    JOIN "Audit" a ON a."candidateId" = c."id"
    JOIN "Revision" r ON r."candidateId" = c."id" AND r."attempt" = a."attempt" AND r."number" = a."revision"
    WHERE jsonb_array_length(r."opinions") = 3 ORDER BY c."id"`;
  return found.map(({ opinions, peopleKept }) => ({ opinions: z.array(Opinion).parse(opinions), peopleKept }));
}
