import { Leftover } from './grading.ts';
import type { State } from './vocabulary.ts';

export interface WarmStart {
  /** The state whose first run it takes from, and what. */
  from: State;
  take: Leftover[];
  leave: Leftover[];
}

/** The first fix run takes nothing, so that it is the very run which `evaluate` makes of the reference patch. */
export function warmStartOf(state: State, repeat: number, repeats: number): WarmStart {
  if (state === 'base') return { from: 'test', take: ['caches'], leave: [] };
  if (repeat > 1) return { from: state, take: Leftover.options, leave: [] };
  return { from: 'fix', take: state === 'test' ? ['caches'] : [], leave: repeats > 1 ? Leftover.options : ['caches'] };
}
