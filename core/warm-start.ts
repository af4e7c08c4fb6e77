import { Leftover } from './grading.ts';
import type { State } from './vocabulary.ts';

export interface WarmStart {
  /** The state whose first run it takes from, and what. */
  from: State;
  take: Leftover[];
  leave: Leftover[];
}

/**
 * The first test and fix runs take nothing. They are the runs that `evaluate` makes of an empty and of the reference
 * patch, and a cache can be stale: a compiler's may miss a changed type. The base has the test state's sources.
 */
export function warmStartOf(state: State, repeat: number, repeats: number): WarmStart {
  if (state === 'base') return { from: 'test', take: ['caches'], leave: [] };
  if (repeat > 1) return { from: state, take: Leftover.options, leave: [] };
  return { from: state, take: [], leave: repeats > 1 ? Leftover.options : state === 'test' ? ['caches'] : [] };
}
