// A repository loop leases one repository at a time, the longest unserved first, so that none waits for a huge one to end.
import type { Collection } from '../../core/domain/collections/collection.ts';
import { Prisma } from '../generated/client.ts';
import type { Database } from './database.ts';

export interface LoopId {
  /** The id of one run of the collection's workflow. The leases of any other run have lapsed. */
  pass: string;
  number: number;
}

export interface Lease {
  repositoryId: number;
  /** Its listing has begun, so it has passed screening. */
  isListing: boolean;
}

export interface EndedLease {
  repositoryId: number;
  /** The repository has no more work for this run. */
  isDone: boolean;
}

const DONE = 'done';

/** With a target, container work is chosen from all repositories at once, and no loop does it. */
function hasWork({ id, settings }: Collection): Prisma.Sql {
  const stage = settings.targetTasks === undefined ? Prisma.empty : Prisma.sql`AND c."stage" = 'harvest'`;
  return Prisma.sql`r."collectionId" = ${id}::uuid AND (r."outcome" = 'pending' OR EXISTS (
    SELECT FROM "Candidate" c WHERE c."repositoryId" = r."id" AND c."outcome" = 'pending' AND c."reason" IS NULL ${stage}))`;
}

export async function countRepositoriesWithWork(db: Database, collection: Collection, most: number): Promise<number> {
  return (await db.$queryRaw<[]>`SELECT 1 FROM "Repository" r WHERE ${hasWork(collection)} LIMIT ${most}`).length;
}

/** Ends a loop's last lease, and gives it the next. If it is called again, the lease that the loop never heard of is freed. */
export function nextLease(db: Database, collection: Collection, { pass, number }: LoopId, last?: EndedLease) {
  const lease = `${pass}/${number}`;
  return db.$transaction(async (tx): Promise<Lease | undefined> => {
    if (last) {
      const data = { lease: last.isDone ? `${pass}/${DONE}` : null };
      await tx.repository.updateMany({ where: { id: last.repositoryId, lease }, data });
    }
    await tx.repository.updateMany({
      where: { collectionId: collection.id, lease },
      data: { lease: null, servedAt: null },
    });
    const [next] = await tx.$queryRaw<Lease[]>`
      UPDATE "Repository" SET "turn" = ${lease}, "servedAt" = clock_timestamp()
      WHERE "id" = (
        SELECT r."id" FROM "Repository" r
        WHERE (r."turn" IS NULL OR NOT starts_with(r."turn", ${pass})) AND ${hasWork(collection)}
        ORDER BY r."servedAt" NULLS FIRST, r."id" LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
      RETURNING "id" AS "repositoryId", "cursor" IS NOT NULL AS "isListing"`;
    return next;
  });
}

/** Lets a running workflow take up new work in the repositories that it had finished. */
export async function reopenLeases(db: Database, collectionId: string): Promise<void> {
  await db.repository.updateMany({ where: { collectionId, lease: { endsWith: DONE } }, data: { lease: null } });
}
