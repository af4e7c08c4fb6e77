import type { Collection } from '../core/domain/collections/collection.ts';
import { ensurePostgres } from '../infra/services/index.ts';
import { readSettings, type Settings } from '../infra/settings.ts';
import { requireCollection } from '../prisma/store/collections.ts';
import { openDatabase, type Database } from '../prisma/store/database.ts';
import { checkStoredStatements } from '../prisma/store/unchecked-statements.ts';
import { say } from './output/terminal.ts';

export interface Session {
  settings: Settings;
  db: Database;
}

export async function withSession<T>(work: (session: Session) => Promise<T>, report = say): Promise<T> {
  const settings = readSettings();
  const db = openDatabase(await ensurePostgres(settings, report));
  try {
    await checkStoredStatements(db, report);
    return await work({ settings, db });
  } finally {
    await db.$disconnect();
  }
}

export function withCollection<T>(name: string, work: (session: Session, collection: Collection) => Promise<T>) {
  return withSession(async (session) => work(session, await requireCollection(session.db, name)));
}
