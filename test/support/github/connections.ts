import { GraphQLError } from 'graphql';

export interface PageArguments {
  first?: number;
  last?: number;
  after?: string | null;
  before?: string | null;
}

/** An error with the `type` that GitHub adds to GraphQL's own. */
export function typedError(type: string, message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { type } });
}

/** One page of `all`. Cursors are sort keys, as on GitHub, so they hold when the list changes between pages. */
export function connection<T>(
  all: T[],
  { first, last, after, before }: PageArguments,
  keyOf: (item: T, index: number) => number[] = (_item, index) => [index],
) {
  const keyed = all.map((node, index) => ({ node, key: keyOf(node, index) })).sort((a, b) => compare(a.key, b.key));
  const inRange = keyed.filter(
    ({ key }) => (!after || compare(key, decode(after)) > 0) && (!before || compare(key, decode(before)) < 0),
  );
  const page = last === undefined ? inRange.slice(0, first) : inRange.slice(-last);
  const edges = page.map(({ node, key }) => ({ node, cursor: btoa(key.join()) }));
  return {
    totalCount: all.length,
    edges,
    nodes: edges.map((edge) => edge.node),
    pageInfo: {
      hasNextPage: page.length > 0 && page.at(-1) !== keyed.at(-1),
      hasPreviousPage: page.length > 0 && page[0] !== keyed[0],
      startCursor: edges[0]?.cursor ?? null,
      endCursor: edges.at(-1)?.cursor ?? null,
    },
  };
}

function compare(a: number[], b: number[]): number {
  return a.map((part, index) => part - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

function decode(cursor: string): number[] {
  const key = Buffer.from(cursor, 'base64').toString().split(',').map(Number);
  if (key.some(Number.isNaN))
    throw typedError('INVALID_CURSOR_ARGUMENTS', `\`${cursor}\` does not appear to be a valid cursor.`);
  return key;
}
