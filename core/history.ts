// Finds pull requests in a git history, for a repository that is read from a folder.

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

/** A title and body from the messages of a pull request's commits, oldest first, and of its merge commit. */
export function describeCommits(messages: readonly string[], mergeMessage = ''): { title: string; body: string } {
  // GitHub puts the pull request's title under the subject of a merge commit.
  const merged = mergeMessage.split('\n').slice(1).join('\n');
  const parts = [...new Set([merged, ...messages].map((message) => message.trim()))].filter(Boolean);
  const [title = '', ...rest] = parts.join('\n\n').split('\n');
  return { title: title.replace(SQUASH_SUBJECT, '').trim(), body: rest.join('\n').trim() };
}
