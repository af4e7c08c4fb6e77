// Times are the database's, as the clocks of a fleet differ.
import { LOST_AFTER_SECONDS, type FleetWorker } from '../../core/domain/scheduling/fleet.ts';
import { SHARED_QUEUE } from '../../core/domain/scheduling/queues.ts';
import type * as rows from '../generated/client.ts';
import type { Database } from './database.ts';
import { READY } from './ready-candidates.ts';

export type Presence = Omit<rows.Worker, 'seenAt'>;

export async function recordPresence(db: Database, presence: Presence): Promise<void> {
  const { id, name, queue, host, architecture, slots, busy, problem, stopped } = presence;
  await db.$executeRaw`
    INSERT INTO "Worker" ("id", "name", "queue", "host", "architecture", "slots", "busy", "problem", "stopped", "seenAt")
    VALUES (${id}, ${name}, ${queue}, ${host}, ${architecture}, ${slots}, ${busy}, ${problem}, ${stopped}, now())
    ON CONFLICT ("id") DO UPDATE
    SET "busy" = ${busy}, "problem" = ${problem}, "stopped" = ${stopped}, "seenAt" = now()`;
}

/** Those seen last come first. */
export function listWorkers(db: Database): Promise<FleetWorker[]> {
  return db.$queryRaw`
    SELECT "id", "name", "queue", "host", "architecture", "slots", "busy", "problem", "secondsSinceSeen",
      CASE WHEN "stopped" THEN 'stopped' WHEN "secondsSinceSeen" > ${LOST_AFTER_SECONDS} THEN 'lost'
        WHEN "problem" IS NOT NULL THEN 'paused' ELSE 'working' END AS "state"
    FROM "Worker", LATERAL (SELECT extract(epoch FROM now() - "seenAt")::int AS "secondsSinceSeen") AS silence
    ORDER BY "seenAt" DESC`;
}

/** Those that are ready for detached work. */
export async function listServingWorkers(db: Database): Promise<FleetWorker[]> {
  return (await listWorkers(db)).filter(({ queue, state }) => queue === SHARED_QUEUE && state === 'working');
}

export async function forgetOldWorkers(db: Database): Promise<void> {
  await db.$executeRaw`
    DELETE FROM "Worker" WHERE "seenAt" < now() - CASE WHEN "stopped" THEN interval '1 hour' ELSE interval '7 days' END`;
}

export async function recordHost(db: Database, candidateId: number, host: string): Promise<void> {
  await db.$executeRaw`
    UPDATE "Candidate" SET "movedFrom" = "host", "host" = ${host}
    WHERE "id" = ${candidateId} AND "host" IS DISTINCT FROM ${host}`;
}

/** What a host left unfinished: candidates that another has taken, and those that wait for one and are not held. */
export async function countLeftBehind(db: Database, host: string) {
  return {
    moved: await db.candidate.count({ where: { movedFrom: host } }),
    stranded: await db.candidate.count({ where: { host, ...READY } }),
  };
}
