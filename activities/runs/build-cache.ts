// Tests can write anything into a cache, so none leaves its candidate, and the empty patch is graded with none. A cache
// holds the fix or the tests, so it stays in this process's memory. A run that finds none compiles for itself.
import { LRUCache } from 'lru-cache';
import type { State } from '../../core/domain/vocabulary.ts';
import { MAX_BUILD_CACHE_BYTES } from '../../core/grading/contract.ts';
import type { Graded, RunOptions } from './run-grader.ts';

/** Each key starts with a candidate's id and a slash. */
const caches = new LRUCache<string, Buffer>({
  maxSize: 4 * MAX_BUILD_CACHE_BYTES,
  sizeCalculation: (archive) => Math.max(archive.length, 1),
});

interface CachedRun {
  /** Starts with the candidate's id, and is the same for all runs of one version of the task in one image. */
  task: string;
  state: State;
  isFirst: boolean;
  isGuarded: boolean;
  /** Whether any repeat will follow a first run. */
  isRepeated: boolean;
}

/** A state's first run saves a cache for its repeats. That of the fix state may suit the other states too. */
export function cacheFor({ task, state, isFirst, isGuarded, isRepeated }: CachedRun) {
  const own = `${task}/${state}`;
  const shared = `${task}/shared`;

  function options(): Pick<RunOptions, 'buildCache' | 'saveCache'> {
    // Compiled programs could hide that the guards' user is unable to build them.
    if (isGuarded) return state === 'fix' ? { buildCache: caches.get(shared) } : {};
    if (!isFirst) return { buildCache: caches.get(own) ?? caches.get(shared) };
    return state !== 'fix' && caches.has(shared) ? { buildCache: caches.get(shared) } : { saveCache: isRepeated };
  }

  return {
    options: options(),
    keep({ buildCache, isCacheForAnyState }: Graded): void {
      if (buildCache) caches.set(state === 'fix' && isCacheForAnyState ? shared : own, buildCache);
    },
  };
}

export function dropBuildCaches(candidateId: number): void {
  for (const key of [...caches.keys()]) if (key.startsWith(`${candidateId}/`)) caches.delete(key);
}
