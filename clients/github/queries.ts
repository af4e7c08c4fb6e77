import { z } from 'zod';
import type { Connection } from './connection.ts';
import { GitHubFault } from './failures.ts';

/** The most that GitHub gives in a page. */
export const BATCH_SIZE = 100;
const MAX_NUMBER = 2 ** 31 - 1;

export const PageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });

/** GitHub puts null in a list for what the token may not see. */
export function nodesOf<T>(node: z.ZodType<T>) {
  return z
    .array(node.nullable())
    .nullable()
    .transform((nodes) => nodes?.filter((each) => each !== null) ?? []);
}

export function ownerAndName(repositoryName: string): { owner: string; name: string } {
  const [owner = '', name = ''] = repositoryName.split('/');
  return { owner, name };
}

/** Runs a query on `repository(owner: $owner, name: $name)`, which has to exist. */
export async function queryRepository<T>(
  connection: Connection,
  repositoryName: string,
  shape: z.ZodType<T>,
  query: string,
  variables: Record<string, unknown> = {},
): Promise<T> {
  const { repository } = await connection.graphql(z.object({ repository: shape.nullable() }), query, {
    ...ownerAndName(repositoryName),
    ...variables,
  });
  if (repository === null)
    throw new GitHubFault('not-found', `GitHub has no repository ${repositoryName} that the token can see`);
  return repository;
}

/** Asks for half as much each time that GitHub finds the query too heavy. */
export async function shrinking<T>(ask: (size: number) => Promise<T>, largest = BATCH_SIZE): Promise<T> {
  for (let size = largest; ; size = Math.floor(size / 2)) {
    try {
      return await ask(size);
    } catch (error) {
      if (size <= 1 || !(error instanceof GitHubFault && error.kind === 'too-heavy')) throw error;
    }
  }
}

/** Fetches things by number or by id, one batch after another, as GitHub asks for serial requests. */
export async function inBatches<Key extends number | string, T>(
  keys: Key[],
  ask: (batch: Key[]) => Promise<T[]>,
): Promise<T[]> {
  const waiting = [...new Set(keys)].filter(
    (key: number | string) => typeof key === 'string' || (Number.isInteger(key) && key > 0 && key <= MAX_NUMBER),
  );
  const found: T[] = [];
  let lastSize = BATCH_SIZE;
  while (waiting.length > 0) {
    const batch = await shrinking(
      async (size) => ({ size, items: await ask(waiting.slice(0, size)) }),
      Math.min(lastSize, waiting.length),
    );
    lastSize = batch.size;
    waiting.splice(0, batch.size);
    found.push(...batch.items);
  }
  return found;
}

/** A query for one field of a repository at several numbers, each under an alias of its own. */
export function numberedQuery(field: string, numbers: number[], selection: string): string {
  const fields = numbers.map(String).map((number) => `n${number}: ${field}(number: ${number}) { ${selection} }`);
  return `query ($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ${fields.join('\n')} } }`;
}
