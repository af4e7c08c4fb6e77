import type { Say } from '../infra/programs.ts';
import { ensurePostgres } from '../infra/services/index.ts';
import type { Settings } from '../infra/settings.ts';
import { openDatabase, type Database } from '../prisma/store/database.ts';
import { checkStoredStatements } from '../prisma/store/unchecked-statements.ts';

/** What every operation is given. */
export interface Session {
  settings: Settings;
  db: Database;
  /** Takes each line of progress. Operations print nothing themselves. */
  log: Say;
}

/** Starts PostgreSQL if need be, and brings what an older version stored up to date. The caller disconnects `db`. */
export async function openSession(settings: Settings, log: Say): Promise<Session> {
  const db = openDatabase(await ensurePostgres(settings, log));
  await checkStoredStatements(db, log).catch(async (error: unknown) => {
    await db.$disconnect();
    throw error;
  });
  return { settings, db, log };
}

export async function inSession<T>(settings: Settings, log: Say, work: (session: Session) => Promise<T>): Promise<T> {
  const session = await openSession(settings, log);
  try {
    return await work(session);
  } finally {
    await session.db.$disconnect();
  }
}
