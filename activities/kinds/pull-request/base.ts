import { mergeBase, readCommits, resolveCommits } from '../../../clients/git/commits.ts';
import type { Git } from '../../../clients/git/git.ts';
import type { Span } from '../../../core/domain/changes/change.ts';
import { identityOf, subjectOf, type Commit } from '../../../core/domain/changes/history.ts';
import type { PullRequest } from '../../../core/domain/changes/pull-request.ts';
import type { Refusal } from '../kind.ts';

/** GitHub refuses to rebase more than 100 commits, and lists at most 250. */
const MAX_COMMITS = 250;

/**
 * The commit just before a pull request, and the one that holds its work. GitHub's own `baseRefOid` is often older.
 */
export async function findSpan(git: Git, pull: PullRequest, mayBeUnmerged: boolean): Promise<Span | Refusal> {
  const branches = [`refs/heads/${pull.baseBranch}`, `refs/remotes/origin/${pull.baseBranch}`];
  const known = await resolveCommits(git, [
    ...[pull.mergeCommit, pull.headCommit].filter((id) => id !== null),
    ...branches,
  ]);
  const merge = known.get(pull.mergeCommit ?? '');
  const head = known.get(pull.headCommit ?? '');
  if (merge) return mergedSpan(git, pull, merge, head);
  if (!mayBeUnmerged) return noBase('its merge commit is not in the repository');

  const tips = branches.flatMap((branch) => known.get(branch) ?? []);
  const baseCommit = head && tips.length > 0 && (await git.text(['merge-base', head, ...tips]));
  if (!head || !baseCommit || baseCommit === head)
    return noBase(`it has no merge commit, and no commits beyond ${pull.baseBranch}`);
  return { baseCommit, resultCommit: head, method: 'unmerged' };
}

/** For a commit that belongs to no pull request. */
export async function findCommitSpan(git: Git, { mergeCommit }: PullRequest): Promise<Span | Refusal> {
  const [commit] = await readCommits(git, [mergeCommit ?? ''], ['--no-walk', '--ignore-missing']);
  const baseCommit = commit?.parents[0];
  return commit && baseCommit
    ? { baseCommit, resultCommit: commit.id, method: 'commit' }
    : noBase('it or its parent is not in the repository');
}

function noBase(why: string): Refusal {
  return { reason: 'no-base', why };
}

async function mergedSpan(
  git: Git,
  pull: PullRequest,
  merge: string,
  head: string | undefined,
): Promise<Span | Refusal> {
  const line = await firstParents(git, merge);
  const [before, ...merged] = line[0]?.parents ?? [];
  if (!before) return noBase('its merge commit has no parent');
  const isHeadReachable = head !== undefined && (merged.includes(head) || (await mergeBase(git, merge, head)) === head);

  if (merged.length > 0 && head !== merge && (!isHeadReachable || merged.includes(head))) {
    return { baseCommit: before, resultCommit: merge, method: 'merge' };
  }
  if (isHeadReachable) {
    // It was pushed, or came in with other people's work, so only its own commits are taken.
    const forkPoint = head === merge ? head : await mergeBase(git, before, head);
    const own = await firstParents(git, head);
    const cited = new RegExp(`#${pull.number}\\b`);
    const count = pull.commitCount ?? leading(own, ({ message }) => cited.test(message));
    const baseCommit = forkPoint === head ? own[Math.max(count, 1) - 1]?.parents[0] : forkPoint;
    if (!baseCommit) return noBase('its commits reach back to the start of the history');
    return { baseCommit, resultCommit: head, method: head === merge ? 'fast-forward' : 'indirect' };
  }

  const replayed = leading(line, await replayMatcher(git, pull, merge, head));
  const baseCommit = line[replayed - 1]?.parents[0];
  return replayed > 1 && baseCommit
    ? { baseCommit, resultCommit: merge, method: 'rebase' }
    : { baseCommit: before, resultCommit: merge, method: 'squash' };
}

/** A rebase gives commits new ids, but keeps their authors, dates and messages. Each commit matches once. */
async function replayMatcher(git: Git, pull: PullRequest, merge: string, head: string | undefined) {
  const keyOf = head ? identityOf : ({ message }: Commit) => subjectOf(message);
  const keys = head
    ? (await readCommits(git, [head, `^${merge}`], [`--max-count=${MAX_COMMITS}`])).map(identityOf)
    : pull.commitMessages.map(subjectOf);
  return (commit: Commit) => {
    const index = keys.indexOf(keyOf(commit));
    return commit.parents.length === 1 && index >= 0 && keys.splice(index, 1).length > 0;
  };
}

function firstParents(git: Git, commit: string): Promise<Commit[]> {
  return readCommits(git, [commit], ['--first-parent', `--max-count=${MAX_COMMITS}`]);
}

function leading(commits: readonly Commit[], matches: (commit: Commit) => boolean): number {
  const index = commits.findIndex((commit) => !matches(commit));
  return index < 0 ? commits.length : index;
}
