import type { Collection } from '../core/collection.ts';
import { UsageError } from '../core/errors.ts';
import { abridged } from '../core/text.ts';
import { ensurePostgres } from '../infra/services/index.ts';
import { readSettings, type Settings } from '../infra/settings.ts';
import { findCollection, listCollections } from '../prisma/store/collections.ts';
import { openDatabase, type Database } from '../prisma/store/database.ts';
import { say } from './output/terminal.ts';

export interface Session {
  settings: Settings;
  db: Database;
}

export async function withSession<T>(work: (session: Session) => Promise<T>): Promise<T> {
  const settings = readSettings();
  const db = openDatabase(await ensurePostgres(settings, say));
  try {
    return await work({ settings, db });
  } finally {
    await db.$disconnect();
  }
}

export async function requireCollection(db: Database, name: string): Promise<Collection> {
  const collection = await findCollection(db, name);
  if (collection) return collection;
  const names = (await listCollections(db)).map((each) => each.name);
  const hint = names.length > 0 ? `There are: ${abridged(names, 10)}.` : 'Start one with "taskmill collect".';
  throw new UsageError(`There is no collection "${name}". ${hint}`);
}

export function withCollection<T>(name: string, work: (session: Session, collection: Collection) => Promise<T>) {
  return withSession(async (session) => work(session, await requireCollection(session.db, name)));
}
