// Times are the database's, as the clocks of a fleet differ.
import { storableText } from '../../core/util/text.ts';
import { Prisma, type LiveLog as Row } from '../generated/client.ts';
import type { Database } from './database.ts';

export type LiveLog = Omit<Row, 'candidateId' | 'seenAt'>;

/** A killed worker leaves its row behind, so one that has not been written for a while does not count. */
const CURRENT = Prisma.sql`"LiveLog" l JOIN "Candidate" c ON c."id" = l."candidateId"
  AND c."outcome" = 'pending' AND l."seenAt" > now() - interval '20 seconds'`;

export async function saveLiveLog(db: Database, candidateId: number, log: LiveLog): Promise<void> {
  const { key, title, seconds, lineCount, text } = log;
  await db.$executeRaw`
    INSERT INTO "LiveLog" ("candidateId", "key", "title", "seconds", "lineCount", "text", "seenAt")
    VALUES (${candidateId}, ${key}, ${storableText(title)}, ${seconds}, ${lineCount}, ${storableText(text)}, now())
    ON CONFLICT ("candidateId") DO UPDATE SET ("key", "title", "seconds", "lineCount", "text", "seenAt") =
      (EXCLUDED."key", EXCLUDED."title", EXCLUDED."seconds", EXCLUDED."lineCount", EXCLUDED."text", now())`;
}

export async function removeLiveLog(db: Database, candidateId: number): Promise<void> {
  await db.liveLog.deleteMany({ where: { candidateId } });
}

export async function findLiveLog(db: Database, candidateId: number): Promise<LiveLog | undefined> {
  const [log] = await db.$queryRaw<LiveLog[]>`
    SELECT l."key", l."title", l."seconds", l."lineCount", l."text" FROM ${CURRENT} WHERE c."id" = ${candidateId}`;
  return log;
}

export interface InProgress extends Pick<LiveLog, 'title' | 'seconds'> {
  id: string;
}

/** What a collection is building or running now, the longest first. */
export function listInProgress(db: Database, collectionId: string): Promise<InProgress[]> {
  return db.$queryRaw`
    SELECT c."publicId" AS "id", l."title", l."seconds" FROM ${CURRENT}
    WHERE c."collectionId" = ${collectionId}::uuid ORDER BY l."seconds" DESC, c."id"`;
}
