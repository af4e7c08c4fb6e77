import { z } from 'zod';
import { Fault } from '../errors.ts';

export const SEARCH_PAGE_SIZE = 100;
const RESULT_CAP = 1000;
/** One plain retry, then four halvings. Without a bound, a struggling search would be split for ever. */
const MAX_TIMEOUTS = 5;
const ALL_TIME = { from: Date.UTC(2007, 0) / 1000, to: Date.UTC(2100, 0) / 1000 };

const count = z.number().int().min(0);

/** A part of the search. All bounds are inclusive. */
const Slice = z.object({
  minStars: count,
  maxStars: count.nullable(),
  /** Epoch seconds. Set only once the stars can be narrowed no further. */
  created: z.object({ from: count, to: count }).nullable(),
  page: count.min(1),
  /** Incomplete answers in a row, those of the slices it was split from included. */
  timeouts: count,
});
type Slice = z.infer<typeof Slice>;

/** How far a search has come: the slices still to read, most-starred first. */
export const SearchCursor = z.object({ slices: z.tuple([Slice], Slice) });
export type SearchCursor = z.infer<typeof SearchCursor>;

export interface SearchAnswer {
  total: number;
  incomplete: boolean;
  /** The stars of each repository on the page. */
  stars: number[];
}

export function startSearch(minStars: number): SearchCursor {
  return { slices: [{ minStars, maxStars: null, created: null, page: 1, timeouts: 0 }] };
}

/** What to ask next, sorted by stars. */
export function searchRequest({ slices: [slice] }: SearchCursor): { qualifiers: string; page: number } {
  const min = String(slice.minStars);
  const stars = slice.maxStars === null ? `stars:>=${min}` : `stars:${min}..${String(slice.maxStars)}`;
  const created = slice.created ? ` created:${timestamp(slice.created.from)}..${timestamp(slice.created.to)}` : '';
  return { qualifiers: stars + created, page: slice.page };
}

/** Takes in the answer to `searchRequest`. A page that is not kept will be covered by later requests. */
export function advanceSearch(
  cursor: SearchCursor,
  answer: SearchAnswer,
): { keep: boolean; next: SearchCursor | null } {
  const [slice, ...rest] = cursor.slices;
  const step = (keep: boolean, replacements: Slice[]) => {
    const [first, ...others] = [...replacements, ...rest];
    return { keep, next: first ? ({ slices: [first, ...others] } satisfies SearchCursor) : null };
  };

  if (answer.incomplete) {
    if (slice.timeouts >= MAX_TIMEOUTS)
      throw new Fault('github-error', "GitHub's search keeps giving incomplete results");
    const again = { ...slice, timeouts: slice.timeouts + 1 };
    return step(false, (slice.timeouts > 0 ? halve(again, answer) : undefined) ?? [again]);
  }

  const answered = { ...slice, timeouts: 0 };
  const halves = answer.total > RESULT_CAP ? halve(answered, answer) : undefined;
  if (halves) return step(false, halves);
  const hasMore = answer.stars.length > 0 && slice.page * SEARCH_PAGE_SIZE < Math.min(answer.total, RESULT_CAP);
  return step(true, hasMore ? [{ ...answered, page: slice.page + 1 }] : []);
}

function halve(slice: Slice, answer: SearchAnswer): Slice[] | undefined {
  const { minStars, maxStars } = slice;
  const fresh = { ...slice, page: 1 };
  if (minStars !== maxStars) {
    // Stars follow a power law, so the geometric mean is nearer the median than the midpoint is.
    const top = Math.max(minStars, ...answer.stars);
    const middle = Math.min(Math.floor(Math.sqrt(minStars * top)), (maxStars ?? Infinity) - 1);
    return [
      { ...fresh, minStars: middle + 1 },
      { ...fresh, maxStars: middle },
    ];
  }
  const { from, to } = slice.created ?? ALL_TIME;
  if (from === to) return undefined;
  const middle = Math.floor((from + to) / 2);
  return [
    { ...fresh, created: { from: middle + 1, to } },
    { ...fresh, created: { from, to: middle } },
  ];
}

function timestamp(seconds: number): string {
  return new Date(seconds * 1000).toISOString().replace('.000Z', 'Z');
}
