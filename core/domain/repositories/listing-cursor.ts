// GitHub lists pull requests by their last update, the latest first. A merge is an update, so once a listing has come
// down to some time, it has every pull request that was merged after that.
import { z } from 'zod';

/** GitHub's order can lag behind its update times. */
const OVERLAP_MS = 3_600_000;
/** A page size that timed out is likely to do so again, which costs ten seconds and rate-limit points each time. */
const PAGES_BEFORE_GROWING = 50;

const Position = z.object({
  after: z.string().nullable(),
  /** The update time of the first pull request listed. The next listing goes back only this far. */
  newest: z.string().optional(),
  /** The update time of the last. */
  reached: z.string().optional(),
});

/** Where the listing of a repository's pull requests goes on. */
export const ListingCursor = Position.extend({
  /** Of the next page. */
  size: z.number().optional(),
  /** How many pages in a row have had that size. */
  pagesAtSize: z.number().optional(),
  /** This is the second pass, for what was updated, and so moved to the front, while the first went on. */
  isCatchingUp: z.boolean(),
  /** `collect` has been called since, so newer pull requests come first. */
  isStale: z.boolean().optional(),
  /** Where an unfinished listing goes on once those newer ones are listed. */
  rest: Position.optional(),
});
export type ListingCursor = z.infer<typeof ListingCursor>;

export interface ListedPage {
  updateTimes: string[];
  next: string | null;
  /** The size that GitHub answered for. */
  size: number;
  /** The update time of the first pull request of all, as this page was listed. */
  newest?: string;
}

export interface ListingProgress {
  /** Left out once the listing has ended. */
  cursor?: ListingCursor;
  listedThrough?: string;
}

/** The cursor of the next request. */
export function resumeListing(stored: ListingCursor | null): ListingCursor {
  if (stored && !stored.isStale) return stored;
  const { after, newest, reached, isCatchingUp, size, pagesAtSize, rest } = stored ?? {};
  const unfinished = after && !isCatchingUp ? { after, newest, reached } : undefined;
  return { after: null, isCatchingUp: false, size, pagesAtSize, rest: rest ?? unfinished };
}

/** `since` is the time before which nothing is wanted, or everything is listed already. */
export function advanceListing(cursor: ListingCursor, page: ListedPage, since: number): ListingProgress {
  const { after, isCatchingUp, rest } = cursor;
  const newest = cursor.newest ?? page.updateTimes[0];
  const reached = page.updateTimes.at(-1);
  const isPast = (time: number) => reached !== undefined && Date.parse(reached) < time - OVERLAP_MS;
  const sizing = nextSize(cursor, page.size);

  if (!page.next || isPast(since)) {
    const hasMoved = page.newest !== newest;
    const catchUp = after && !isCatchingUp && hasMoved ? { after: null, ...sizing, isCatchingUp: true } : undefined;
    return { cursor: catchUp, listedThrough: newest };
  }
  const onward = { after: page.next, newest, reached, ...sizing, isCatchingUp };
  if (!rest || !isPast(Date.parse(rest.newest ?? ''))) return { cursor: { ...onward, rest } };
  return { cursor: { ...onward, after: rest.after, reached: rest.reached } };
}

function nextSize({ size: asked, pagesAtSize = 0 }: ListingCursor, size: number) {
  const pages = size === asked ? pagesAtSize + 1 : 1;
  return pages < PAGES_BEFORE_GROWING ? { size, pagesAtSize: pages } : { size: 2 * size, pagesAtSize: 0 };
}

/** No pull request that is still to be listed was merged after this time. */
export function latestUnlisted({ outcome, cursor }: { outcome: string; cursor: ListingCursor | null }): number {
  if (outcome === 'pending') return Infinity;
  return cursor ? (cursor.reached ? Date.parse(cursor.reached) : Infinity) : -Infinity;
}
