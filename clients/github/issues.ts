import { z } from 'zod';
import type { Issue } from '../../core/domain/changes/pull-request.ts';
import type { Connection } from './connection.ts';
import { inBatches, nodesOf, numberedQuery, PageInfo, queryRepository } from './queries.ts';

const EDITS = { field: 'userContentEdits', filter: '', selection: 'editedAt deletedAt diff' };
const RENAMES = {
  field: 'timelineItems',
  filter: 'itemTypes: [RENAMED_TITLE_EVENT]',
  selection: '... on RenamedTitleEvent { createdAt previousTitle }',
};
type History = typeof EDITS;

const FRAGMENT = `fragment issue on Issue {
  number title body createdAt lastEditedAt includesCreatedEdit
  edits: ${historyField(EDITS, 'null')}
  renames: ${historyField(RENAMES, 'null')}
}`;

const Edit = z.object({ editedAt: z.string(), deletedAt: z.string().nullable(), diff: z.string().nullable() });
const Rename = z.object({ createdAt: z.string(), previousTitle: z.string() });
const pageOf = <T>(node: z.ZodType<T>) => z.object({ pageInfo: PageInfo, nodes: nodesOf(node) }).nullable();
type Page<T> = z.infer<ReturnType<typeof pageOf<T>>>;

const IssueNode = z.object({
  __typename: z.literal('Issue'),
  number: z.number(),
  title: z.string(),
  body: z.string().nullable(),
  createdAt: z.string(),
  lastEditedAt: z.string().nullable(),
  includesCreatedEdit: z.boolean(),
  edits: pageOf(Edit),
  renames: pageOf(Rename),
});
type IssueNode = z.infer<typeof IssueNode>;
const Numbered = z.record(
  z.string(),
  z.discriminatedUnion('__typename', [IssueNode, z.object({ __typename: z.literal('PullRequest') })]).nullable(),
);

export async function getIssues(connection: Connection, name: string, numbers: number[]): Promise<Issue[]> {
  const nodes = await inBatches(numbers, async (batch) => {
    const query = `${numberedQuery('issueOrPullRequest', batch, '__typename ...issue')} ${FRAGMENT}`;
    const found = await queryRepository(connection, name, Numbered, query);
    return Object.values(found).filter((node) => node?.__typename === 'Issue');
  });

  async function readAll<T>(number: number, history: History, node: z.ZodType<T>, first: Page<T>): Promise<T[]> {
    const query = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
      repository(owner: $owner, name: $name) { issue(number: $number) { history: ${historyField(history, '$after')} } }
    }`;
    const shape = z.object({ issue: z.object({ history: pageOf(node) }) });
    const all = [...(first?.nodes ?? [])];
    for (let page = first; page?.pageInfo.hasNextPage;) {
      page = (await queryRepository(connection, name, shape, query, { number, after: page.pageInfo.endCursor })).issue
        .history;
      all.push(...(page?.nodes ?? []));
    }
    return all;
  }

  const issues: Issue[] = [];
  for (const node of nodes) {
    const edits = await readAll(node.number, EDITS, Edit, node.edits);
    const renames = await readAll(node.number, RENAMES, Rename, node.renames);
    issues.push({
      number: node.number,
      title: node.title,
      body: node.body ?? '',
      revisions: revisionsOf(node, edits),
      renames: renames.map(({ createdAt, previousTitle }) => ({ at: createdAt, previousTitle })),
    });
  }
  return issues;
}

function historyField({ field, filter, selection }: History, after: string): string {
  return `${field}(first: 100 after: ${after} ${filter}) { pageInfo { hasNextPage endCursor } nodes { ${selection} } }`;
}

/** Despite its name, `diff` is the whole body at that revision. */
function revisionsOf(issue: IssueNode, edits: z.infer<typeof Edit>[]): Issue['revisions'] {
  // GitHub lists the newest first; reversing keeps edits of the same second in order.
  const revisions = edits
    .map((edit) => ({ at: edit.editedAt, body: edit.deletedAt === null ? (edit.diff ?? '') : null }))
    .reverse()
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  if (revisions.length === 0 && issue.lastEditedAt !== null)
    revisions.push({ at: issue.lastEditedAt, body: issue.body ?? '' });

  // An issue edited before GitHub kept histories has lost its first text, which is as good as erased.
  const [oldest] = revisions;
  const lostOriginal = oldest && !issue.includesCreatedEdit && Date.parse(oldest.at) > Date.parse(issue.createdAt);
  return lostOriginal ? [{ at: issue.createdAt, body: null }, ...revisions] : revisions;
}
