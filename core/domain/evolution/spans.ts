import { plural } from '../../util/text.ts';
import type { Commit } from '../changes/history.ts';
import { blankPull, type PullRequest } from '../changes/pull-request.ts';

/**
 * The longest runs of equal fingerprints, as the indexes of their ends. A run is also cut at each of `taken`, the
 * targets of earlier pairs, so that a history that has grown gives no pair that overlaps one.
 */
export function spansOf(fingerprints: readonly string[], taken: readonly number[] = []) {
  const spans: { start: number; end: number }[] = [];
  let start = 0;
  for (const [i, fingerprint] of fingerprints.entries()) {
    const isLast = fingerprints[i + 1] !== fingerprint;
    if (!isLast && !taken.includes(i)) continue;
    if (i > start) spans.push({ start, end: i });
    start = isLast ? i + 1 : i;
  }
  return spans;
}

/** A pair enters the pipeline as one change. Its number is its target's place in the first-parent history. */
export function pairOf(current: Commit, target: Commit, number: number, commits: number, branch: string): PullRequest {
  const days = Math.round((Date.parse(target.committedAt) - Date.parse(current.committedAt)) / 86_400_000);
  const ends = [current, target].map(({ id }) => id.slice(0, 12)).join(' to ');
  return {
    ...blankPull(number),
    title: `From ${ends}: ${plural(commits, 'commit')} in ${plural(days, 'day')}`,
    createdAt: current.committedAt,
    mergedAt: target.committedAt,
    baseBranch: branch,
    currentCommit: current.id,
    mergeCommit: target.id,
    commitCount: commits,
  };
}
