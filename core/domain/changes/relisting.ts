// Tells which of a folder's merges a collection already has, though the history may have been rewritten or completed.
import { subjectOf } from './history.ts';
import type { Merge } from './merges.ts';
import type { PullRequest } from './pull-request.ts';

/** Each stored candidate stands for at most one merge, which has its number. */
export function matchStored<Stored extends { pull: PullRequest }>(merges: readonly Merge[], stored: readonly Stored[]) {
  const unmatched = new Map<number, Stored[]>();
  for (const each of stored) unmatched.set(each.pull.number, [...(unmatched.get(each.pull.number) ?? []), each]);
  const matches = new Map<Merge, Stored>();
  for (const isSame of LIKENESSES) {
    for (const merge of merges.filter((each) => !matches.has(each))) {
      const rivals = unmatched.get(merge.number) ?? [];
      const index = rivals.findIndex(({ pull }) => isSame(merge, pull));
      const [match] = index < 0 ? [] : rivals.splice(index, 1);
      if (match) matches.set(merge, match);
    }
  }
  return matches;
}

/** The most reliable comparison comes first. A rewrite changes a commit's id, but seldom both its subject and its dates. */
const LIKENESSES: ((merge: Merge, pull: PullRequest) => boolean)[] = [
  ({ commit }, { mergeCommit }) => commit.id === mergeCommit,
  ({ commit }, { mergedAt, createdAt }) => commit.committedAt === mergedAt || commit.authoredAt === createdAt,
  ({ commit }, { commitMessages }) => commitMessages.map(subjectOf).includes(subjectOf(commit.message)),
  // It was unmerged or not found, or it came from GitHub or from a dataset.
  ({ isSuperseded }, { mergeCommit, url }) => !isSuperseded && (mergeCommit === null || url !== null),
];
