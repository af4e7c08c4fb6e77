// Lanes take repositories in turns, the longest unserved first, so that none waits for a huge one to end.
import type { Collection } from '../../core/domain/collections/collection.ts';
import { Prisma } from '../generated/client.ts';
import type { Database } from './database.ts';

export interface Lane {
  /** One run of the collection's workflow. What another run left marked is free. */
  pass: string;
  number: number;
}

export interface Turn {
  repositoryId: number;
  /** Its listing has begun, so it has passed screening. */
  isListing: boolean;
}

const DONE = 'done';

/** With a target, container work is picked from all repositories at once, and is no lane's. */
function hasWork({ id, settings }: Collection): Prisma.Sql {
  const stage = settings.targetTasks === undefined ? Prisma.empty : Prisma.sql`AND c."stage" = 'harvest'`;
  return Prisma.sql`r."collectionId" = ${id}::uuid AND (r."outcome" = 'pending' OR EXISTS (
    SELECT FROM "Candidate" c WHERE c."repositoryId" = r."id" AND c."outcome" = 'pending' AND c."reason" IS NULL ${stage}))`;
}

export async function countRepositoriesWithWork(db: Database, collection: Collection, most: number): Promise<number> {
  return (await db.$queryRaw<[]>`SELECT 1 FROM "Repository" r WHERE ${hasWork(collection)} LIMIT ${most}`).length;
}

/** Ends a lane's last turn, and gives it the next. Called again, it leaves none held that the lane has not heard of. */
export function nextTurn(
  db: Database,
  collection: Collection,
  { pass, number }: Lane,
  last?: { repositoryId: number; isDone: boolean },
): Promise<Turn | undefined> {
  const turn = `${pass}/${number}`;
  return db.$transaction(async (tx) => {
    if (last) {
      const data = { turn: last.isDone ? `${pass}/${DONE}` : null };
      await tx.repository.updateMany({ where: { id: last.repositoryId, turn }, data });
    }
    await tx.repository.updateMany({
      where: { collectionId: collection.id, turn },
      data: { turn: null, servedAt: null },
    });
    const [next] = await tx.$queryRaw<Turn[]>`
      UPDATE "Repository" SET "turn" = ${turn}, "servedAt" = clock_timestamp()
      WHERE "id" = (
        SELECT r."id" FROM "Repository" r
        WHERE (r."turn" IS NULL OR NOT starts_with(r."turn", ${pass})) AND ${hasWork(collection)}
        ORDER BY r."servedAt" NULLS FIRST, r."id" LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
      RETURNING "id" AS "repositoryId", "cursor" IS NOT NULL AS "isListing"`;
    return next;
  });
}

/** A running pass takes up new work in the repositories that it had done with. */
export async function reopenTurns(db: Database, collectionId: string): Promise<void> {
  await db.repository.updateMany({ where: { collectionId, turn: { endsWith: DONE } }, data: { turn: null } });
}
