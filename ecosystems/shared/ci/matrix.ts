import { isDeepStrictEqual } from 'node:util';
import { listOf, Mapping } from './draft.ts';

export type Cell = Record<string, unknown>;

/** GitHub's own limit. */
const MAX_CELLS = 256;

/** Every combination of the axes' values. */
export function product(axes: Record<string, unknown>): Cell[] {
  return Object.entries(axes).reduce<Cell[]>(
    (cells, [key, values]) =>
      cells.flatMap((cell) => [values].flat().map((value: unknown) => ({ ...cell, [key]: value }))).slice(0, MAX_CELLS),
    [{}],
  );
}

/** An exclusion may name only some keys of a nested value. */
function matches(value: unknown, pattern: unknown): boolean {
  if (typeof pattern !== 'object' || pattern === null) return value === pattern;
  return Object.entries(pattern).every(([key, part]) => matches(Mapping.parse(value)[key], part));
}

/** The cells of a matrix in GitHub Actions. With no matrix there is one, which is empty. */
export function cellsOf(matrix: unknown): Cell[] {
  const { include, exclude, ...axes } = Mapping.parse(matrix);
  const [extras = [], exclusions = []] = [include, exclude].map((list) => listOf(Mapping).parse(list));
  if (Object.keys(axes).length === 0) return extras.length > 0 ? extras.slice(0, MAX_CELLS) : [{}];

  const cells = product(axes).filter((cell) => !exclusions.some((exclusion) => matches(cell, exclusion)));
  const added: Cell[] = [];
  // An entry extends each cell whose own values it leaves as they are. If there is none, it is a cell itself.
  for (const extra of extras) {
    const extended = cells.filter((cell) =>
      Object.entries(extra).every(([key, value]) => !(key in axes) || isDeepStrictEqual(cell[key], value)),
    );
    for (const cell of extended) Object.assign(cell, extra);
    if (extended.length === 0) added.push(extra);
  }
  return [...cells, ...added].slice(0, MAX_CELLS);
}

/** A cell's values as words. A switch that is on gives its name. */
export function describeCell(cell: unknown, key = ''): string {
  if (typeof cell === 'string') return cell === 'true' ? key : cell === 'false' ? '' : cell;
  return Object.entries(cell ?? {})
    .map(([name, value]) => describeCell(value, name))
    .filter(Boolean)
    .join(' ');
}
