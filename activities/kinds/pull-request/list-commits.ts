// Lists the commits on the default branch's first-parent line that no listed pull request accounts for.
import { readCommits } from '../../../clients/git/commits.ts';
import type { Git } from '../../../clients/git/git.ts';
import { citedNumber, describeCommits, identityOf, type Commit } from '../../../core/domain/changes/history.ts';
import { blankPull, type PullRequest } from '../../../core/domain/changes/pull-request.ts';
import { isInMergeWindow } from '../../../core/domain/collections/collection.ts';
import { commitNumber } from '../../../core/domain/repositories/repository.ts';
import { addListed, findListedCommits, type Listed } from '../../../prisma/store/repositories.ts';
import type { RepositoryContext } from '../kind.ts';
import { readFolderPulls } from './folder-pulls.ts';

/** As many as GitHub lists for a pull request. */
const MAX_COMMITS = 250;

/** Commits are listed beside the pull requests of their time: later than `after`, and up to `until`. */
export interface Period {
  after: number;
  until: number;
}

export async function listCommits(ctx: RepositoryContext, { after, until }: Period): Promise<void> {
  const { db, mirrors, repository, signal } = ctx;
  const branch = repository.facts?.defaultBranch ?? '';
  // Only the newest commits can be missing from the mirror.
  const { git, tip } = await mirrors.atTip(repository, branch, signal, { mayBeStale: until !== Infinity });
  const line = (await readCommits(git, [tip], ['--first-parent'])).filter(({ parents, committedAt }) => {
    const time = Date.parse(committedAt);
    return parents.length > 0 && time > after && time <= until && isInMergeWindow(committedAt, repository.settings);
  });
  const stored = await findListedCommits(
    db,
    repository.id,
    line.map(({ id }) => id),
  );
  const isOfPull = await readFolderRule(ctx, git);

  const listed: Listed[] = [];
  for (const commit of line.toReversed()) {
    signal.throwIfAborted();
    if (stored.commits.has(commit.id) || isOfPull(commit)) continue;
    const merged = await mergedBy(git, commit);
    // The merge of a branch into which pull requests were merged is only those over again.
    if (merged.some(citedNumber)) continue;
    const number = commitNumber(commit.id, stored.numbers);
    stored.numbers.add(number);
    listed.push({ number, pull: describe(number, commit, merged, branch), named: false, origin: 'commit' });
  }
  await addListed(db, repository, listed);
}

/** GitHub is asked about each commit at harvest. A folder has only its history to go by. */
async function readFolderRule({ mirrors, repository }: RepositoryContext, git: Git) {
  const { name, folder } = repository;
  const merges = folder ? (await readFolderPulls(mirrors, { name, folder }, repository)).merges : [];
  const ids = new Set(merges.map(({ commit }) => commit.id));
  // A rebase gives a pull request's commits new ids, and keeps the rest.
  const heads = merges.filter(({ isSuperseded }) => !isSuperseded).map(({ number }) => `refs/pull/${number}/head`);
  const notMerged = [...ids].map((id) => `^${id}`);
  const rebased = new Set((await readCommits(git, [...heads, ...notMerged], ['--ignore-missing'])).map(identityOf));
  return (commit: Commit) => ids.has(commit.id) || rebased.has(identityOf(commit));
}

/** The commits that a merge brings in, oldest first. */
function mergedBy(git: Git, { parents: [before = '', ...tips] }: Commit): Promise<Commit[]> {
  return readCommits(git, tips.length > 0 ? [...tips, `^${before}`] : [], ['--reverse', `--max-count=${MAX_COMMITS}`]);
}

function describe(number: number, commit: Commit, merged: Commit[], branch: string): PullRequest {
  const messages = merged.filter(({ parents }) => parents.length === 1).map(({ message }) => message);
  return {
    ...blankPull(number),
    ...describeCommits(messages, commit.message),
    author: commit.author,
    createdAt: (merged[0] ?? commit).authoredAt,
    mergedAt: commit.committedAt,
    baseBranch: branch,
    mergeCommit: commit.id,
    commitMessages: [...messages, commit.message],
  };
}
