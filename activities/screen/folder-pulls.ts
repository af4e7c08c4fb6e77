import { describeCommits, findMerges, mergesBySubject, type Commit } from '../../core/history.ts';
import { closedIssues } from '../../core/links.ts';
import type { PullRequest } from '../../core/pull-request.ts';
import { readCommits, resolveCommits } from '../git/commits.ts';
import { branchName, isBranch, tipsOf } from '../git/folder.ts';
import type { Git } from '../git/git.ts';
import type { Mirrors } from '../git/mirrors.ts';

/** As many as GitHub lists for a pull request. */
const MAX_COMMITS = 250;

interface Merge {
  commit: Commit;
  branch: string;
}

/** A folder's merged pull requests that are `wanted`, and those of `named` that it has, merged or not. */
export async function listFolderPulls(
  mirrors: Mirrors,
  { name, folder }: { name: string; folder: string },
  named: readonly number[],
  wanted: (mergedAt: string) => boolean,
): Promise<PullRequest[]> {
  const { git, refs, defaultBranch } = await mirrors.ofFolder(folder);
  const heads = await readHeads(git, refs);
  const tips = tipsOf(refs, defaultBranch);

  const merges = new Map<number, Merge>();
  for (const [number, commit] of findMerges(await readCommits(git, tips), heads)) {
    merges.set(number, { commit, branch: defaultBranch });
  }
  for (const [ref, id] of [...refs].filter(([name]) => isBranch(name))) {
    for (const [number, commit] of mergesBySubject(await readCommits(git, [id, ...tips.map((tip) => `^${tip}`)]))) {
      if (!merges.has(number)) merges.set(number, { commit, branch: branchName(ref) });
    }
  }

  const pulls: PullRequest[] = [];
  for (const [number, merge] of merges) {
    if (!named.includes(number) && !wanted(merge.commit.committedAt)) continue;
    pulls.push(await mergedPull(git, name, number, merge, heads.get(number)));
  }
  for (const number of named.filter((each) => !merges.has(each))) {
    const head = heads.get(number);
    if (!head) continue;
    const commits = await ownCommits(git, head.id, tips);
    const pull = pullOf(number, commits.length > 0 ? commits : [head]);
    pulls.push({ ...pull, baseBranch: defaultBranch, headCommit: head.id });
  }
  return pulls;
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

async function mergedPull(git: Git, name: string, number: number, { commit, branch }: Merge, head: Commit | undefined) {
  const [before, merged] = commit.parents;
  const tip = merged ?? head?.id;
  const commits = tip && before ? await ownCommits(git, tip, [before]) : [];
  // A squash is described by its own message, and by those of the commits that it replaced which close an issue.
  const isSquash = !merged && mergesBySubject([commit]).has(number);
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
