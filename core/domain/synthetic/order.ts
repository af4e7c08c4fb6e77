// Which bugs a seed gives. Any number of the first ones are spread over files, functions and operators.
import { groupBy, inTurns } from '../../util/groups.ts';
import { hashOfData } from '../../util/hash.ts';
import type { BugEdit } from './bug.ts';

/** One bug in this many has edits in two files. */
const COMBINE_EVERY = 8;

/** Each item's place follows from its own key, so that a change elsewhere in the repository does not move it. */
export function shuffled<T>(items: readonly T[], seed: number, keyOf: (item: T) => unknown): T[] {
  return items
    .map((item) => ({ item, rank: hashOfData([seed, keyOf(item)]) }))
    .sort((a, b) => Number(a.rank > b.rank) - Number(a.rank < b.rank))
    .map(({ item }) => item);
}

/** No function gets a second edit before each has had one, and within a function the same holds for operators. */
export function inFileOrder(edits: readonly BugEdit[], seed: number): BugEdit[] {
  const spread = (own: BugEdit[], keyOf: (edit: BugEdit) => string) =>
    shuffled([...groupBy(own, keyOf)], seed, ([key]) => key).map(([, group]) => group);
  const functionOf = ({ path, within }: BugEdit) => `${path} ${within.name} ${within.line}`;
  const all = shuffled(edits, seed, ({ path, start, text }) => [path, start, text]);
  return inTurns(
    spread(all, functionOf).map((own) => inTurns(spread(own, (edit) => `${functionOf(edit)} ${edit.operator}`))),
  );
}

/** Each bug's edits. `files` has each file's in their order, and no edit is used twice. */
export function chooseBugs(
  files: readonly BugEdit[][],
  count: number,
  folderOf: (path: string) => string,
): BugEdit[][] {
  const edits = inTurns(files);
  const fit = (one: BugEdit, other: BugEdit) =>
    one.path !== other.path &&
    folderOf(one.path) === folderOf(other.path) &&
    ![one, other].some(({ operator }) => operator === 'remove-body');
  const bugs: BugEdit[][] = [];
  let wantsPair = false;
  for (const edit of edits) {
    const last = bugs.at(-1);
    if (wantsPair && last?.[0] && fit(last[0], edit)) {
      last.push(edit);
      wantsPair = false;
    } else if (bugs.length === count) {
      break;
    } else {
      bugs.push([edit]);
      wantsPair ||= bugs.length % COMBINE_EVERY === 0;
    }
  }
  return bugs;
}
