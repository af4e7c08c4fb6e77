// Tests can write anything into a cache, so one serves only the repeats of the state that made it. It holds the fix or
// the tests, so it stays in this process's memory. A run that finds none compiles for itself.
import { LRUCache } from 'lru-cache';
import { MAX_BUILD_CACHE_BYTES } from '../../core/grading/contract.ts';

/** Each key starts with a candidate's id and a slash. */
export const buildCaches = new LRUCache<string, Buffer>({
  maxSize: 4 * MAX_BUILD_CACHE_BYTES,
  sizeCalculation: (archive) => Math.max(archive.length, 1),
});

export function dropBuildCaches(candidateId: number): void {
  for (const key of [...buildCaches.keys()]) if (key.startsWith(`${candidateId}/`)) buildCaches.delete(key);
}
