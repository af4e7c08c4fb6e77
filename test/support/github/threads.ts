import { createHash } from 'node:crypto';
import { connection, type PageArguments } from './connections.ts';
import { type IssueData, LONG_AGO, type PullData, timestamp } from './data.ts';

const HALF_HOUR_MS = 1_800_000;

/** In milliseconds, but whole seconds, as GitHub keeps them. */
export function timesOf(pull: PullData) {
  const { number, state = 'merged' } = pull;
  const timeOf = (given: string | undefined, usual: number) =>
    given ? Math.floor(Date.parse(given) / 1000) * 1000 : usual;
  const usualOpening = timeOf(pull.mergedAt, Date.UTC(2024, 0, 1, number) + HALF_HOUR_MS) - HALF_HOUR_MS;
  const createdAt = timeOf(pull.createdAt, usualOpening);
  const mergedAt = state === 'merged' ? timeOf(pull.mergedAt, createdAt + HALF_HOUR_MS) : null;
  return { createdAt, mergedAt, updatedAt: timeOf(pull.updatedAt, mergedAt ?? createdAt) };
}

export function pullNode(pull: PullData, repository: { name: string; url: string; defaultBranch: string }) {
  const { number, state = 'merged', title = `Pull request ${String(number)}` } = pull;
  const { createdAt, mergedAt, updatedAt } = timesOf(pull);
  const inventOid = (role: string) =>
    createHash('sha1')
      .update(`${role} ${String(number)}`)
      .digest('hex');
  const commits = (pull.commits ?? [title]).map((message) => ({ commit: { message } }));
  const closingIssues = (pull.closingIssues ?? []).map((link) => {
    const [nameWithOwner, issue] = typeof link === 'number' ? [repository.name, link] : link.split('#');
    return { number: Number(issue), repository: { nameWithOwner } };
  });
  return {
    __typename: 'PullRequest',
    number,
    title,
    body: pull.body ?? '',
    url: `${repository.url}/pull/${String(number)}`,
    state: state.toUpperCase(),
    merged: state === 'merged',
    createdAt: timestamp(createdAt),
    mergedAt: mergedAt && timestamp(mergedAt),
    updatedAt: timestamp(updatedAt),
    baseRefName: pull.baseBranch ?? repository.defaultBranch,
    headRefOid: pull.headCommit ?? inventOid('head'),
    mergeCommit: pull.mergeCommit === null ? null : { oid: pull.mergeCommit ?? inventOid('merge') },
    author: pull.author === null ? null : { __typename: 'User', login: pull.author ?? 'contributor' },
    repository: { nameWithOwner: repository.name },
    commits: (page: PageArguments) => connection(commits, page),
    closingIssuesReferences: (page: PageArguments) => connection(closingIssues, page),
  };
}

export function issueNode(issue: IssueData) {
  const { number, title = `Issue ${String(number)}`, body = '', edits = [], renames = [] } = issue;
  const createdAt = timestamp(issue.createdAt ?? LONG_AGO);
  const lastEdit = edits.at(-1);
  const includesCreatedEdit = lastEdit !== undefined && issue.original !== 'unrecorded';
  const original = includesCreatedEdit ? [{ at: createdAt, body, erased: issue.original === 'erased' }] : [];
  const newestFirst = [...original, ...edits].reverse().map((edit) => ({
    editedAt: timestamp(edit.at),
    deletedAt: edit.erased ? timestamp(Date.now()) : null,
    diff: edit.erased ? null : edit.body,
  }));
  const renameEvents = renames.map((rename, index) => ({
    __typename: 'RenamedTitleEvent',
    createdAt: timestamp(rename.at),
    previousTitle: renames[index - 1]?.title ?? title,
    currentTitle: rename.title,
  }));
  return {
    __typename: 'Issue',
    number,
    title: renames.at(-1)?.title ?? title,
    body: lastEdit?.body ?? body,
    createdAt,
    lastEditedAt: lastEdit ? timestamp(lastEdit.at) : null,
    includesCreatedEdit,
    userContentEdits: (page: PageArguments) => connection(newestFirst, page),
    timelineItems: (page: PageArguments & { itemTypes?: string[] }) =>
      connection(page.itemTypes?.includes('RENAMED_TITLE_EVENT') === false ? [] : renameEvents, page),
  };
}
