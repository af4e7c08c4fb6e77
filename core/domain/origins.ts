// Where a candidate comes from. These names are stored and printed.
import type { PullRequest } from './changes/pull-request.ts';

export const ORIGINS = {
  issue: 'a pull request that closes an issue',
  pull: 'a pull request that closes no issue',
  commit: 'a commit that belongs to no pull request',
  synthetic: 'a bug that Taskmill made',
  pair: 'two commits far apart',
} as const;
export type TaskOrigin = keyof typeof ORIGINS;
export const ORIGIN_NAMES = Object.keys(ORIGINS) as [TaskOrigin, ...TaskOrigin[]];

/** What `--sources` chooses from, and the origin that each gives. */
export const SOURCES = { issues: 'issue', pulls: 'pull', commits: 'commit' } as const satisfies Record<
  string,
  TaskOrigin
>;
export type Source = keyof typeof SOURCES;
export const SOURCE_NAMES = Object.keys(SOURCES) as [Source, ...Source[]];
export const DEFAULT_SOURCES: Source[] = ['issues'];

export function isAmongSources(origin: TaskOrigin, sources: readonly Source[]): boolean {
  return sources.some((source) => SOURCES[source] === origin);
}

/** For the line under a candidate's title. */
export function describeOrigin(origin: TaskOrigin, { mergeCommit, mergedAt }: PullRequest): string {
  const day = mergedAt?.slice(0, 10) ?? '';
  const commit = `commit ${mergeCommit?.slice(0, 12) ?? ''} of ${day}`;
  if (origin === 'commit') return commit;
  if (origin === 'synthetic') return `a synthetic bug in ${commit}`;
  return [day && `merged ${day}`, origin === 'pull' && 'closes no issue'].filter(Boolean).join(', ');
}
