import { z } from 'zod';
import type { Connection } from './connection.ts';
import { inBatches, nodesOf, queryRepository } from './queries.ts';

const SELECTION = '... on Commit { oid associatedPullRequests(first: 5) { nodes { number merged } } }';

const CommitNode = z.object({
  oid: z.string(),
  associatedPullRequests: z
    .object({ nodes: nodesOf(z.object({ number: z.number(), merged: z.boolean() })) })
    .nullable(),
});
const Commits = z.record(z.string(), CommitNode.nullable());

export async function findPullsOfCommits(connection: Connection, name: string, commits: string[]) {
  const found = await inBatches(commits, async (batch) => {
    const fields = batch.map((id, i) => `c${i}: object(oid: ${JSON.stringify(id)}) { ${SELECTION} }`);
    const query = `query ($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ${fields.join('\n')} } }`;
    return Object.values(await queryRepository(connection, name, Commits, query)).flatMap((node) => {
      const pull = node?.associatedPullRequests?.nodes.find(({ merged }) => merged);
      return node && pull ? [[node.oid, pull.number] as const] : [];
    });
  });
  return new Map(found);
}
