// Leftovers hold a candidate's fix and tests, so they stay in this process's memory and reach only its own runs.
// A run that finds none compiles for itself.
import { LRUCache } from 'lru-cache';
import { MAX_LEFTOVER_BYTES, type Leftover } from '../../core/grading.ts';
import type { State } from '../../core/vocabulary.ts';
import type { Leftovers } from './run-grader.ts';

export interface Owner {
  candidateId: number;
  attempt: number;
  imageId: string;
}

const held = new LRUCache<string, Buffer>({
  maxSize: 4 * MAX_LEFTOVER_BYTES,
  sizeCalculation: ({ length }) => Math.max(length, 1),
});

const keyOf = ({ candidateId, attempt, imageId }: Owner, state: State, kind: Leftover) =>
  [candidateId, attempt, imageId, state, kind].join('/');

export function holdLeftovers(owner: Owner, state: State, left: Leftovers): void {
  for (const [kind, archive] of left) held.set(keyOf(owner, state, kind), archive);
}

export function heldLeftovers(owner: Owner, state: State, kinds: readonly Leftover[]): Leftovers {
  const found: Leftovers = new Map();
  for (const kind of kinds) {
    const archive = held.get(keyOf(owner, state, kind));
    if (archive) found.set(kind, archive);
  }
  return found;
}

export function dropLeftovers(candidateId: number): void {
  for (const key of [...held.keys()]) if (key.startsWith(`${candidateId}/`)) held.delete(key);
}
