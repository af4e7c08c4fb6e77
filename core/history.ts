// Finds pull requests in a git history, for a repository that is read from a folder.
import { unique } from './text.ts';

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

/** Each pull request number that a subject names, with its commit. `commits` are newest first. */
export function mergesBySubject(commits: readonly Commit[]): Map<number, Commit> {
  const merges = new Map<number, Commit>();
  // Later entries win: the oldest commit of a kind, and a merge commit before a subject that only cites a number.
  for (const pattern of [SQUASH_SUBJECT, MERGE_SUBJECT]) {
    for (const commit of commits) {
      const number = Number(pattern.exec(subjectOf(commit.message))?.[1]);
      if (number > 0) merges.set(number, commit);
    }
  }
  return merges;
}

/** The commit that brought each pull request into a branch, from subjects and then from the pull requests' heads. */
export function findMerges(branch: readonly Commit[], heads: ReadonlyMap<number, Commit>): Map<number, Commit> {
  const merges = mergesBySubject(branch);
  const claimed = new Set([...merges.values()].map(({ id }) => id));
  const byMergedParent = new Map(branch.flatMap((commit) => commit.parents.slice(1).map((id) => [id, commit])));
  const byIdentity = new Map(branch.filter(({ parents }) => parents.length === 1).map((c) => [identityOf(c), c]));

  // Highest first: of two pull requests with one head, the later is the one that was merged.
  for (const [number, head] of [...heads].sort(([a], [b]) => b - a)) {
    if (merges.has(number) || claimed.has(head.id)) continue;
    const merge = byMergedParent.get(head.id) ?? byIdentity.get(identityOf(head));
    if (!merge || claimed.has(merge.id)) continue;
    merges.set(number, merge);
    claimed.add(merge.id).add(head.id);
  }
  return merges;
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
