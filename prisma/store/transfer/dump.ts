import { Recipe } from '../../../core/image/recipe.ts';
import { Prisma } from '../../generated/client.ts';
import type { Database } from '../database.ts';
import { LEFT_BEHIND, SEQUENCES, TABLE_NAMES, TABLES, type Scope, type Table } from './tables.ts';

/** A row may hold a long log. */
const ROWS_AT_ONCE = 100;
export const A_DAY_MS = 86_400_000;

/** Gives each table's rows as lines of JSON, all as they were at one moment. */
export function dumpCollection(
  db: Database,
  scope: Scope,
  write: (table: Table, lines: AsyncIterable<string>) => Promise<void>,
) {
  return db.$transaction(
    async (tx) => {
      async function* linesOf(table: Table): AsyncGenerator<string> {
        await tx.$executeRaw`
          DECLARE dump NO SCROLL CURSOR FOR SELECT (to_jsonb(t) - ${LEFT_BEHIND}::text[])::text AS "line"
          FROM ${Prisma.raw(`"${table}"`)} t WHERE ${TABLES[table](scope)} ${table in SEQUENCES ? Prisma.sql`ORDER BY "id"` : Prisma.empty}`;
        for (
          let rows;
          (rows = await tx.$queryRaw<{ line: string }[]>`FETCH ${Prisma.raw(`${ROWS_AT_ONCE}`)} FROM dump`).length > 0;
        ) {
          yield rows.map(({ line }) => `${line}\n`).join('');
        }
        await tx.$executeRaw`CLOSE dump`;
      }
      for (const table of TABLE_NAMES) await write(table, linesOf(table));
    },
    { isolationLevel: 'RepeatableRead', timeout: A_DAY_MS },
  );
}

/** The commits of each harvested candidate, with its recipe if it has one. */
export async function* harvestedOf(db: Database, collectionId: string) {
  for (let after: number | undefined = 0; after !== undefined;) {
    const page: Awaited<ReturnType<typeof pageAfter>> = await pageAfter(after);
    for (const { repositoryId, change, environment } of page) {
      if (change) yield { repositoryId, ...change, recipe: environment ? Recipe.parse(environment.recipe) : undefined };
    }
    after = page.at(-1)?.id;
  }

  function pageAfter(id: number) {
    return db.candidate.findMany({
      where: { collectionId, id: { gt: id }, stage: { not: 'harvest' } },
      select: {
        id: true,
        repositoryId: true,
        change: { select: { baseCommit: true, resultCommit: true, method: true } },
        environment: { select: { recipe: true } },
      },
      orderBy: { id: 'asc' },
      take: ROWS_AT_ONCE,
    });
  }
}

export async function latestMigration(db: Database): Promise<string> {
  const [row] = await db.$queryRaw<{ name: string }[]>`SELECT max(migration_name) AS "name" FROM _prisma_migrations`;
  return row?.name ?? '';
}
