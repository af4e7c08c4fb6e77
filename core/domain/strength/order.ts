import { groupBy, inTurns } from '../../util/groups.ts';
import { hashOfData } from '../../util/hash.ts';
import { UNDO_HUNK } from './strength.ts';

interface Placed {
  operator: string;
  path: string;
  line: number;
  /** Tells it from the others of its operator on its line. */
  variant: string;
}

/**
 * The order in which mutants are tried, such that those that fit any budget are a fair sample. Undone hunks and
 * mutations alternate, and no line gets a second mutation before each has had one. It depends on the fix alone.
 */
export function inTrialOrder<T extends Placed>(mutants: readonly T[]): T[] {
  const shuffled = mutants
    .map((mutant) => ({ mutant, rank: hashOfData([mutant.path, mutant.line, mutant.operator, mutant.variant]) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ mutant }) => mutant);
  const mutations = shuffled.filter(({ operator }) => operator !== UNDO_HUNK);
  return inTurns([
    inTurns([...groupBy(mutations, ({ path, line }) => `${line} ${path}`).values()]),
    shuffled.filter(({ operator }) => operator === UNDO_HUNK),
  ]);
}
