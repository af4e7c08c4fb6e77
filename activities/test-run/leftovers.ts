// Leftovers hold fixes and tests, so they stay in this process's memory, and reach no image and no prediction's run.
// A run that finds none compiles for itself.
import { LRUCache } from 'lru-cache';
import { MAX_LEFTOVER_BYTES } from '../../core/grading.ts';
import type { Leftovers } from './run-grader.ts';

export interface Heirs {
  /** Is the same for the runs that share `caches`: those of one repository on one dependency layer. */
  environment: string;
  candidateId: number;
  /** Is the same for the candidate's runs that share `outputs`: those of one state on one image. */
  state: string;
}

/** Archives end to end. `room` is the size past which copying them costs more than starting afresh. */
interface Held {
  archive: Buffer;
  room: number;
}

const LEAST_ROOM = 16 * 2 ** 20;

const held = new LRUCache<string, Held>({
  maxSize: 4 * MAX_LEFTOVER_BYTES,
  sizeCalculation: ({ archive }) => Math.max(archive.length, 1),
});

const cachesKey = ({ environment }: Heirs) => `caches/${environment}`;
const outputsKey = ({ candidateId, state }: Heirs) => `${candidateId}/${state}`;

export function heldLeftovers(heirs: Heirs): Leftovers {
  const [caches, outputs] = [held.get(cachesKey(heirs)), held.get(outputsKey(heirs))];
  const found: Leftovers = new Map();
  if (caches) found.set('caches', caches.archive);
  if (outputs) found.set('outputs', outputs.archive);
  return found;
}

/** A run leaves only those entries of a cache that it was not given. */
export function holdLeftovers(heirs: Heirs, given: Leftovers, left: Leftovers): void {
  const [outputs, added] = [left.get('outputs'), left.get('caches')];
  if (outputs) held.set(outputsKey(heirs), { archive: outputs, room: 0 });
  if (!added) return;

  const key = cachesKey(heirs);
  const pool = held.get(key);
  // Either a whole cache that another run has supplied meanwhile, or additions to one that has gone.
  if (given.has('caches') !== (pool !== undefined)) return;
  if (!pool) held.set(key, { archive: added, room: Math.max(2 * added.length, LEAST_ROOM) });
  else if (pool.archive.length + added.length > pool.room) held.delete(key);
  else held.set(key, { ...pool, archive: Buffer.concat([pool.archive, added]) });
}

export function dropLeftovers(candidateId: number): void {
  for (const key of [...held.keys()]) if (key.startsWith(`${candidateId}/`)) held.delete(key);
}
