import { z } from 'zod';
import type { PullRequest } from '../../core/domain/changes/pull-request.ts';
import type { Connection } from './connection.ts';
import { BATCH_SIZE, inBatches, nodesOf, numberedQuery, PageInfo, queryRepository, shrinking } from './queries.ts';

export interface PullsPage {
  pulls: (PullRequest & { updatedAt: string })[];
  next: string | null;
  /** The size that GitHub answered for, which is less than was asked if that timed out. */
  size: number;
  /** The update time of the pull request that is first in the list now. */
  newest: string | undefined;
}

const FRAGMENT = `fragment pull on PullRequest {
  number title body url createdAt updatedAt mergedAt baseRefName headRefOid
  author { login }
  mergeCommit { oid }
  repository { nameWithOwner }
  commits(first: 100) { totalCount nodes { commit { message } } }
  closingIssuesReferences(first: 50) { nodes { number repository { nameWithOwner } } }
}`;

const MERGED_QUERY = `query ($owner: String!, $name: String!, $size: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequests(states: MERGED, orderBy: { field: UPDATED_AT, direction: DESC }, first: $size, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { ...pull }
    }
    front: pullRequests(states: MERGED, orderBy: { field: UPDATED_AT, direction: DESC }, first: 1) { nodes { updatedAt } }
  }
} ${FRAGMENT}`;

const Repository = z.object({ nameWithOwner: z.string() });
const PullNode = z.object({
  number: z.number(),
  title: z.string(),
  body: z.string().nullable(),
  url: z.string(),
  createdAt: z.string(),
  updatedAt: z.string(),
  mergedAt: z.string().nullable(),
  baseRefName: z.string(),
  headRefOid: z.string(),
  author: z.object({ login: z.string() }).nullable(),
  mergeCommit: z.object({ oid: z.string() }).nullable(),
  repository: Repository,
  commits: z.object({
    totalCount: z.number(),
    nodes: nodesOf(z.object({ commit: z.object({ message: z.string() }) })),
  }),
  closingIssuesReferences: z
    .object({ nodes: nodesOf(z.object({ number: z.number(), repository: Repository })) })
    .nullable(),
});
const MergedPulls = z.object({
  pullRequests: z.object({ pageInfo: PageInfo, nodes: nodesOf(PullNode) }),
  front: z.object({ nodes: nodesOf(z.object({ updatedAt: z.string() })) }),
});
const NumberedPulls = z.record(z.string(), PullNode.nullable());

export async function listMergedPulls(
  connection: Connection,
  name: string,
  after: string | null,
  largest = BATCH_SIZE,
): Promise<PullsPage> {
  const { pullRequests, front, size } = await shrinking(
    async (size) => ({
      ...(await queryRepository(connection, name, MergedPulls, MERGED_QUERY, { size, after })),
      size,
    }),
    Math.min(largest, BATCH_SIZE),
  );
  return {
    pulls: pullRequests.nodes.map((node) => ({ ...toPull(node), updatedAt: node.updatedAt })),
    next: pullRequests.pageInfo.hasNextPage ? pullRequests.pageInfo.endCursor : null,
    size,
    newest: front.nodes[0]?.updatedAt,
  };
}

export function getPulls(connection: Connection, name: string, numbers: number[]): Promise<PullRequest[]> {
  return inBatches(numbers, async (batch) => {
    const query = `${numberedQuery('pullRequest', batch, '...pull')} ${FRAGMENT}`;
    const nodes = await queryRepository(connection, name, NumberedPulls, query);
    return Object.values(nodes).flatMap((node) => (node ? [toPull(node)] : []));
  });
}

function toPull(node: z.infer<typeof PullNode>): PullRequest {
  return {
    number: node.number,
    title: node.title,
    body: node.body ?? '',
    author: node.author?.login ?? null,
    url: node.url,
    createdAt: node.createdAt,
    mergedAt: node.mergedAt,
    baseBranch: node.baseRefName,
    mergeCommit: node.mergedAt === null ? null : (node.mergeCommit?.oid ?? null),
    headCommit: node.headRefOid,
    commitCount: node.commits.totalCount,
    commitMessages: node.commits.nodes.map(({ commit }) => commit.message),
    closingIssues: (node.closingIssuesReferences?.nodes ?? [])
      .filter((issue) => issue.repository.nameWithOwner === node.repository.nameWithOwner)
      .map((issue) => issue.number),
  };
}
