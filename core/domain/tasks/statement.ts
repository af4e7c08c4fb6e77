import type { Issue } from '../changes/pull-request.ts';

export interface IssueText {
  title: string;
  body: string;
  /** The revision of that time was erased, so the body is another one and may be newer. */
  erased: boolean;
}

/** How an issue read at a given time, since later edits often give the fix away. A younger issue gives its first text. */
export function issueAsOf(issue: Issue, at: string): IssueText {
  const isLater = (event: { at: string }) => Date.parse(event.at) > Date.parse(at);
  const title = inOrder(issue.renames).find(isLater)?.previousTitle ?? issue.title;

  const revisions = inOrder(issue.revisions);
  const index = Math.max(
    0,
    revisions.findLastIndex((revision) => !isLater(revision)),
  );
  const byPreference = [...revisions.slice(0, index + 1).reverse(), ...revisions.slice(index + 1)];
  const body = byPreference.find((revision) => revision.body !== null)?.body ?? issue.body;
  return { title, body, erased: revisions[index]?.body === null };
}

export function statementOf(parts: readonly { title: string; body: string }[]): string {
  return parts.map(({ title, body }) => `${title}\n${body}\n`).join('');
}

function inOrder<Event extends { at: string }>(events: Event[]): Event[] {
  return events.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
