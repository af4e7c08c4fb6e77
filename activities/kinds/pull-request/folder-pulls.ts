import type { CloneUser } from '../../../clients/git/clone-users.ts';
import { mergeBase, readCommits, resolveCommits } from '../../../clients/git/commits.ts';
import { branchName, isBranch, tipsOf } from '../../../clients/git/folder.ts';
import type { Git } from '../../../clients/git/git.ts';
import { cutCommits } from '../../../clients/git/incomplete.ts';
import type { Mirrors } from '../../../clients/git/mirrors.ts';
import { citedNumber, describeCommits, type Commit } from '../../../core/domain/changes/history.ts';
import { closedIssues } from '../../../core/domain/changes/links.ts';
import { findMerges, type Merge } from '../../../core/domain/changes/merges.ts';
import { blankPull, type PullRequest } from '../../../core/domain/changes/pull-request.ts';

/** As many as GitHub lists for a pull request. */
const MAX_COMMITS = 250;

export interface FolderPulls {
  merges: Merge[];
  describe: (merge: Merge) => Promise<PullRequest>;
  /** The pull request for a number that has no merge. It is blank if there is no `refs/pull/N/head` either. */
  describeUnmerged: (number: number) => Promise<PullRequest>;
}

export async function readFolderPulls(
  mirrors: Mirrors,
  { name, folder }: { name: string; folder: string },
  user?: CloneUser,
): Promise<FolderPulls> {
  const { git, refs, defaultBranch } = await mirrors.ofFolder(folder, user);
  const heads = await readHeads(git, refs);
  const tips = tipsOf(refs, defaultBranch);
  const commits = await readCommits(git, tips);
  const otherBranches = new Map<string, Commit[]>();
  for (const branch of new Set([...refs.keys()].filter(isBranch).map(branchName))) {
    if (branch === defaultBranch) continue;
    otherBranches.set(branch, await readCommits(git, [...tipsOf(refs, branch), ...tips.map((tip) => `^${tip}`)]));
  }
  const beforeHeads = await findBeforeHeads(git, [commits, ...otherBranches.values()].flat(), heads);
  const cut = await cutCommits(git);

  async function describe(merge: Merge): Promise<PullRequest> {
    const { number, commit, isSuperseded } = merge;
    const head = isSuperseded ? undefined : heads.get(number);
    const [before, tip = head?.id] = commit.parents;
    const isCutShort =
      cut.size > 0 && (cut.has(commit.id) || (!!before && !!tip && !(await mergeBase(git, before, tip))));
    return { ...(await mergedPull(git, name, merge, head)), ...placeOf(merge), ...(isCutShort && { isCutShort }) };
  }

  async function describeUnmerged(number: number): Promise<PullRequest> {
    const head = heads.get(number);
    if (!head) return { ...blankPull(number), ...(cut.size > 0 && { isCutShort: true }) };
    const { baseBranch, own } = await nearestBranch(head.id);
    return { ...pullOf(number, own.length > 0 ? own : [head]), baseBranch, headCommit: head.id };
  }

  /** Git does not record what a pull request is to be merged into, so this is the branch that it adds least to. */
  async function nearestBranch(head: string) {
    const beyondDefault = await ownCommits(git, head, tips);
    const ids = new Set(beyondDefault.map(({ id }) => id));
    let nearest = { baseBranch: defaultBranch, own: beyondDefault };
    for (const [baseBranch, its] of otherBranches) {
      // A branch that ends within the pull request, or holds all of it, is where it was written.
      const isItsOwn = tipsOf(refs, baseBranch).some((tip) => ids.has(tip)) || its.some(({ id }) => id === head);
      if (isItsOwn || !its.some(({ id }) => ids.has(id))) continue;
      const own = await ownCommits(git, head, tipsOf(refs, baseBranch));
      if (own.length < nearest.own.length) nearest = { baseBranch, own };
    }
    return nearest;
  }
  return {
    merges: findMerges({ defaultBranch, commits, otherBranches, heads, beforeHeads }),
    describe,
    describeUnmerged,
  };
}

/** Both are left out for an ordinary merge. */
export function placeOf({ numbering, isSuperseded }: Merge): Pick<PullRequest, 'numbering' | 'isSuperseded'> {
  return { numbering: numbering || undefined, isSuperseded: isSuperseded || undefined };
}

/** A merge cannot have brought in a head that was built on it, or on another history after it. */
async function findBeforeHeads(git: Git, commits: Commit[], heads: ReadonlyMap<number, Commit>): Promise<Set<string>> {
  const found = new Set<string>();
  for (const commit of commits) {
    const head = heads.get(citedNumber(commit) ?? 0);
    if (!head || head.id === commit.id || head.committedAt < commit.committedAt) continue;
    const base = await mergeBase(git, commit.id, head.id);
    if (base === commit.id || (!base && head.committedAt > commit.committedAt)) found.add(commit.id);
  }
  return found;
}

async function readHeads(git: Git, refs: ReadonlyMap<string, string>): Promise<Map<number, Commit>> {
  const ids = [...refs].flatMap(([ref, id]) => {
    const number = Number(/^refs\/pull\/(\d{1,9})\/head$/.exec(ref)?.[1]);
    return number > 0 ? [{ number, id }] : [];
  });
  const present = await resolveCommits(
    git,
    ids.map(({ id }) => id),
  );
  const commits = new Map((await readCommits(git, [...present.keys()], ['--no-walk'])).map((c) => [c.id, c]));
  return new Map(ids.flatMap(({ number, id }) => (commits.has(id) ? [[number, commits.get(id) as Commit]] : [])));
}

/** Oldest first. */
async function ownCommits(git: Git, head: string, bases: readonly string[]): Promise<Commit[]> {
  const revisions = [head, ...bases.map((base) => `^${base}`)];
  return readCommits(git, revisions, ['--no-merges', '--reverse', `--max-count=${MAX_COMMITS}`]);
}

async function mergedPull(git: Git, name: string, { number, commit, branch }: Merge, head: Commit | undefined) {
  const [before, merged] = commit.parents;
  const tip = merged ?? head?.id;
  const commits = tip && before ? await ownCommits(git, tip, [before]) : [];
  // A squash is described by its own message, and by those of the commits that it replaced which close an issue.
  const isSquash = !merged && citedNumber(commit) === number;
  const closing = commits.filter(({ message }) => closedIssues(message, name).length > 0);
  const own = isSquash || commits.length === 0 ? [commit, ...closing] : commits;
  return {
    ...pullOf(number, own, merged && commit.message),
    commitMessages: [...new Set([...commits, commit].map(({ message }) => message))],
    mergedAt: commit.committedAt,
    baseBranch: branch,
    mergeCommit: commit.id,
    headCommit: tip ?? null,
  };
}

function pullOf(number: number, commits: Commit[], mergeMessage?: string) {
  const messages = commits.map(({ message }) => message);
  return {
    number,
    ...describeCommits(messages, mergeMessage),
    author: commits[0]?.author ?? null,
    url: null,
    createdAt: commits[0]?.authoredAt ?? '',
    mergedAt: null,
    mergeCommit: null,
    commitCount: null,
    commitMessages: messages,
    closingIssues: [],
  };
}
