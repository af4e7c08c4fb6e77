// Finds the merges in a git history, for a repository that is read from a folder. Several may have one number.
import { citedNumber, hasMergeSubject, identityOf, subjectOf, type Commit } from './history.ts';

export interface Merge {
  number: number;
  commit: Commit;
  branch: string;
  /** How often the repository's pull request numbers have restarted since this merge, as they do when it moves. */
  numbering: number;
  /** Its number, and `refs/pull/N/head`, now belong to another pull request. */
  isSuperseded: boolean;
  /** Among the merges with its number, from 1 for the oldest. */
  place: number;
}

/** Commits are newest first. */
export interface History {
  defaultBranch: string;
  commits: readonly Commit[];
  /** What each other branch has beyond the default one. */
  otherBranches: ReadonlyMap<string, readonly Commit[]>;
  heads: ReadonlyMap<number, Commit>;
  /** The commits that were there before the head of the number that they cite, and so did not merge it. */
  beforeHeads: ReadonlySet<string>;
}

/** From subjects, and then from the pull requests' heads. Oldest first within each of these. */
export function findMerges(history: History): Merge[] {
  const { defaultBranch, commits, otherBranches, heads } = history;
  const byNumber = new Map<number, Merge[]>();
  const merges: Merge[] = [];
  function add(number: number, commit: Commit, branch: string): Merge {
    const twins = byNumber.get(number) ?? [];
    const merge = { number, commit, branch, numbering: 0, isSuperseded: true, place: twins.length + 1 };
    byNumber.set(number, [...twins, merge]);
    merges.push(merge);
    return merge;
  }
  function addCited(branch: string, own: readonly Commit[]): void {
    const inner = partsOfMerges(own);
    for (const commit of own.toReversed()) {
      const number = citedNumber(commit);
      if (!number || inner.has(commit.id)) continue;
      const isTrueMerge = branch === defaultBranch && commit.parents.length > 1;
      if (isTrueMerge || !byNumber.get(number)?.some((merge) => isCopy(commit, merge.commit)))
        add(number, commit, branch);
    }
  }

  addCited(defaultBranch, commits);
  const restarts = findRestarts(merges.filter(({ commit }) => !isRevert(commit)));
  const restartsAfter = countRestarts(commits, restarts);
  for (const merge of merges) merge.numbering = restartsAfter.get(merge.commit.id) ?? 0;
  const mainLine = firstParentLine(commits);
  for (const twins of byNumber.values()) settleOwner(twins, history, mainLine);

  const unowned = [...heads].filter(([number]) => !byNumber.get(number)?.some(({ isSuperseded }) => !isSuperseded));
  for (const [number, commit] of mergesOfHeads(commits, unowned, merges)) {
    const merge = add(number, commit, defaultBranch);
    merge.isSuperseded = false;
    merge.numbering = restartsAfter.get(commit.id) ?? 0;
  }

  for (const [branch, own] of otherBranches) addCited(branch, own);
  for (const twins of byNumber.values()) {
    if (twins.every(({ isSuperseded }) => isSuperseded)) settleOwner(twins, history, mainLine);
  }
  return merges;
}

function isRevert({ message }: Commit): boolean {
  return /^revert\b/i.test(message) || /^This reverts commit/m.test(message);
}

/** A cherry-pick, or the same commit on another branch or from before a rewrite. */
function isCopy(commit: Commit, original: Commit): boolean {
  const isAlike = subjectOf(commit.message).endsWith(subjectOf(original.message));
  return (
    (isAlike && commit.authoredAt === original.authoredAt) || commit.message.includes(`from commit ${original.id}`)
  );
}

/** The commits that cite the very pull request whose merge commit brought them in. */
function partsOfMerges(commits: readonly Commit[]): Set<string> {
  const byId = indexOf(commits);
  const seen = new Set<string>();
  const parts = new Set<string>();
  for (const merge of commits.filter((commit) => commit.parents.length > 1 && hasMergeSubject(commit)).reverse()) {
    // The first parent's ancestors are marked first, so that the second walk meets only what was merged.
    for (const [index, parent] of merge.parents.entries()) {
      const queue = [parent];
      for (const id of queue) {
        const commit = byId.get(id);
        if (!commit || seen.has(id)) continue;
        seen.add(id);
        queue.push(...commit.parents);
        if (index > 0 && !hasMergeSubject(commit) && citedNumber(commit) === citedNumber(merge)) parts.add(id);
      }
    }
  }
  return parts;
}

/**
 * The commits at which the numbers start again. When a number comes back, that is the largest fall since it was last
 * seen. A lone repeat that the numbers around it do not follow is only a citation.
 */
function findRestarts(merges: readonly Merge[]): Set<string> {
  const numbers = merges.map(({ number }) => number);
  const at = (index: number) => numbers[index] ?? 0;
  const restarts = new Set<string>();
  const lastSeen = new Map<number, number>();
  let start = 0;
  const seenAt = (number: number) => lastSeen.get(number) ?? -1;
  for (const [index, number] of numbers.entries()) {
    if (seenAt(number) >= start) {
      let cut = index;
      for (let i = index; i > seenAt(number); i--) if (at(i - 1) - at(i) > at(cut - 1) - at(cut)) cut = i;
      const staysLow = 2 * at(cut) <= at(cut - 1) && 2 * at(cut + 1) <= at(cut - 1) + at(cut) + 1;
      const repeatsAgain = at(index + 1) !== number && seenAt(at(index + 1)) >= start;
      if (staysLow || repeatsAgain) {
        restarts.add(merges[cut]?.commit.id ?? '');
        start = cut;
      }
    }
    lastSeen.set(number, index);
  }
  return restarts;
}

function countRestarts(commits: readonly Commit[], restarts: ReadonlySet<string>): Map<string, number> {
  const counts = new Map<string, number>();
  let count = 0;
  for (const { id } of commits) {
    counts.set(id, count);
    if (restarts.has(id)) count++;
  }
  return counts;
}

function indexOf(commits: readonly Commit[]): Map<string, Commit> {
  return new Map(commits.map((commit) => [commit.id, commit]));
}

function firstParentLine(commits: readonly Commit[]): Set<string> {
  const byId = indexOf(commits);
  const line = new Set<string>();
  for (let commit = commits[0]; commit; commit = byId.get(commit.parents[0] ?? '')) line.add(commit.id);
  return line;
}

/** Chooses the merge that a number stands for today. It is none of them if its head is newer than them all. */
function settleOwner(twins: Merge[], { heads, beforeHeads }: History, mainLine: ReadonlySet<string>): void {
  const head = heads.get(twins[0]?.number ?? 0);
  const isAfterHead = ({ commit }: Merge) => head !== undefined && commit.committedAt >= head.committedAt;
  // Lower is better, and each rule decides before the next.
  const rules: ((merge: Merge) => number)[] = [
    ({ commit }) => Number(!head || !commit.parents.slice(1).includes(head.id)),
    ({ commit }) => Number(isRevert(commit)),
    (merge) => Number(!isAfterHead(merge)),
    // A head that is older than two numberings' merges belongs to the earlier one.
    (merge) => (isAfterHead(merge) && merge.commit.parents.length === 1 ? -merge.numbering : merge.numbering),
    ({ commit }) => Number(!mainLine.has(commit.id)),
    // The last merge commit, or else the squash that later commits only cite.
    ({ commit, place }) => (hasMergeSubject(commit) ? -place : place),
  ];
  const [owner] = twins
    .filter(({ commit }) => !beforeHeads.has(commit.id))
    .sort((a, b) => rules.map((rule) => rule(a) - rule(b)).find(Boolean) ?? 0);
  if (owner) owner.isSuperseded = false;
}

/** The commits that brought these heads in without naming their numbers. */
function mergesOfHeads(commits: readonly Commit[], heads: [number, Commit][], known: readonly Merge[]) {
  const claimed = new Set(known.map(({ commit }) => commit.id));
  const byMergedParent = new Map(commits.flatMap((commit) => commit.parents.slice(1).map((id) => [id, commit])));
  const byIdentity = new Map(commits.filter(({ parents }) => parents.length === 1).map((c) => [identityOf(c), c]));
  const merges = new Map<number, Commit>();
  // Highest first: of two pull requests with one head, the later is the one that was merged.
  for (const [number, head] of heads.toSorted(([a], [b]) => b - a)) {
    if (claimed.has(head.id)) continue;
    const merge = byMergedParent.get(head.id) ?? byIdentity.get(identityOf(head));
    if (!merge || claimed.has(merge.id)) continue;
    merges.set(number, merge);
    claimed.add(merge.id).add(head.id);
  }
  return merges;
}
