// Reads commits as pull requests, for a repository that is read from a folder.
import { unique } from '../../util/text.ts';

export interface Commit {
  id: string;
  parents: string[];
  author: string;
  authoredAt: string;
  committedAt: string;
  message: string;
}

const MERGE_SUBJECT = /^Merge pull request #(\d{1,9})\b/;
const SQUASH_SUBJECT = /\(#(\d{1,9})\)$/;

export function subjectOf(message: string): string {
  return message.split('\n', 1)[0]?.trim() ?? '';
}

/** What a rebase or cherry-pick keeps of a commit. */
export function identityOf({ author, authoredAt, message }: Commit): string {
  return [author, authoredAt, subjectOf(message)].join('\n');
}

/** The pull request number that a commit's subject names. */
export function citedNumber({ message }: Commit): number | undefined {
  const subject = subjectOf(message);
  return Number((MERGE_SUBJECT.exec(subject) ?? SQUASH_SUBJECT.exec(subject))?.[1]) || undefined;
}

/** Whether its subject is GitHub's own for a merge. That is surer than a number at the end, which any commit may have. */
export function hasMergeSubject({ message }: Commit): boolean {
  return MERGE_SUBJECT.test(subjectOf(message));
}

/** Subjects that git and GitHub write, which say nothing of the change. */
const STOCK_SUBJECT = /^Merge (?:pull request #|(?:remote-tracking )?branch(?:es)? '|commit '|tag '|[0-9a-f]{7,}\b).*/;
/** Such as `Co-authored-by`. They name people, and are no part of what was wrong. */
const PERSON_TRAILER = /^[ \t]*(?:[\w-]+-by|cc|author|from):.*(?:\n|$)/gim;

/** A title and body from the messages of a pull request's commits, oldest first, and of its merge commit. */
export function describeCommits(messages: readonly string[], mergeMessage = ''): { title: string; body: string } {
  // GitHub puts the pull request's title in the subject of a merge commit, or under a stock one.
  const texts = [mergeMessage.replace(STOCK_SUBJECT, ''), ...messages].map((message) =>
    message.replace(PERSON_TRAILER, (line) => (/-by:|\S@\S/i.test(line) ? '' : line)).trim(),
  );
  const [first = '', ...others] = unique(texts).filter(Boolean);
  const [subject = '', ...rest] = first.split('\n');
  const title = subject.replace(SQUASH_SUBJECT, '').trim();
  // A squash repeats the messages that it replaced, and a merge often the subject of its only commit.
  const added = others
    .map((text) => (subjectOf(text) === title ? text.slice(title.length).trim() : text))
    .filter((text) => text && !first.includes(text));
  return { title, body: [rest.join('\n').trim(), ...added].filter(Boolean).join('\n\n') };
}
