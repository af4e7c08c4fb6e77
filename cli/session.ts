import type { Collection } from '../core/domain/collections/collection.ts';
import { readSettings } from '../infra/settings.ts';
import { inSession, type Session } from '../operations/session.ts';
import { requireCollection } from '../prisma/store/collections.ts';
import { say } from './output/terminal.ts';

export function withSession<T>(work: (session: Session) => Promise<T>): Promise<T> {
  return inSession(readSettings(), say, work);
}

export function withCollection<T>(name: string, work: (session: Session, collection: Collection) => Promise<T>) {
  return withSession(async (session) => work(session, await requireCollection(session.db, name)));
}
