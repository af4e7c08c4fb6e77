import { SearchCursor } from '../../core/domain/repositories/search-slices.ts';
import { storableText } from '../../core/util/text.ts';
import { Prisma } from '../generated/client.ts';
import type { Database, Transaction } from './database.ts';

export interface Search {
  collectionId: string;
  language: string;
  cursor: SearchCursor | null;
}

export async function nextSearch(db: Transaction, collectionId: string): Promise<Search | undefined> {
  const row = await db.search.findFirst({ where: { collectionId, done: false }, orderBy: { language: 'asc' } });
  return row ? { collectionId, language: row.language, cursor: SearchCursor.nullable().parse(row.cursor) } : undefined;
}

export function countFound(db: Database, { collectionId, language }: Search): Promise<number> {
  return db.repository.count({ where: { collectionId, foundBy: language } });
}

/** Adds at most `room` repositories that the collection lacks, and moves the cursor, in one transaction. */
export async function saveSearchPage(
  db: Database,
  { collectionId, language }: Search,
  page: { repositories: { name: string; githubId: number }[]; next: SearchCursor | null },
  room: number,
): Promise<void> {
  await db.$transaction(async (tx) => {
    let added = 0;
    for (const { name, githubId } of page.repositories) {
      if (added >= room) break;
      const data = { collectionId, name, key: name.toLowerCase(), githubId, foundBy: language, language };
      added += (await tx.repository.createMany({ data, skipDuplicates: true })).count;
    }
    await tx.search.updateMany({
      where: { collectionId, language },
      data: { cursor: page.next ?? Prisma.DbNull, done: page.next === null || added >= room },
    });
  });
}

export async function failSearch(db: Transaction, { collectionId, language }: Search, error: string): Promise<void> {
  await db.search.updateMany({ where: { collectionId, language }, data: { done: true, error: storableText(error) } });
}
