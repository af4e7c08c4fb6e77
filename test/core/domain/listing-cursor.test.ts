import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  advanceListing,
  latestUnlisted,
  resumeListing,
  type ListingCursor,
} from '../../../core/domain/repositories/listing-cursor.ts';

const DAY = 86_400_000;
const iso = (day: number) => new Date(day * DAY).toISOString();

/** A repository with one merge a day, and a listing of it in pages of three. */
function listing(days: number) {
  const state = { days, listed: new Set<number>(), cursor: null as ListingCursor | null, since: 0, requests: 0 };
  function listPage(): void {
    const cursor = resumeListing(state.cursor);
    const first = cursor.after ? Number(cursor.after) - 1 : state.days;
    const page = [first, first - 1, first - 2].filter((day) => day > 0);
    for (const day of page) state.listed.add(day);
    const next = first > 3 ? String(first - 2) : null;
    const progress = advanceListing(cursor, { updateTimes: page.map(iso), next, size: 3 }, state.since);
    state.cursor = progress.cursor ?? null;
    if (progress.listedThrough) state.since = Date.parse(progress.listedThrough);
    state.requests++;
  }
  function collectAgain(merges: number): void {
    state.days += merges;
    state.cursor &&= { ...state.cursor, isStale: true };
    listPage();
  }
  return { state, listPage, collectAgain };
}

test('every merge after the time that a listing has come down to is listed, however often it is begun again', () => {
  const steps = fc.array(fc.option(fc.nat(8), { freq: 2 }), { maxLength: 30 });
  const property = fc.property(fc.integer({ min: 1, max: 40 }), steps, (days, merges) => {
    const { state, listPage, collectAgain } = listing(days);
    listPage();
    for (const count of [...merges, ...Array<null>(100).fill(null)]) {
      if (count !== null) collectAgain(count);
      else if (state.cursor) listPage();
      const latest = latestUnlisted({ outcome: 'accepted', cursor: state.cursor });
      const all = Array.from({ length: state.days }, (_, i) => i + 1);
      expect(all.filter((day) => day * DAY > latest && !state.listed.has(day))).toEqual([]);
    }
    expect([state.cursor, state.listed.size]).toEqual([null, state.days]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a listing that was left unfinished takes the new merges first, and then goes on where it was', () => {
  const { state, listPage, collectAgain } = listing(100);
  for (let page = 0; page < 10; page++) listPage();
  collectAgain(1);
  listPage();
  expect([state.listed.has(101), Math.min(...state.listed), state.requests]).toEqual([true, 68, 12]);
});

test('a page size that timed out is not asked for again until fifty pages have come', () => {
  let cursor = resumeListing(null);
  const asked = Array.from({ length: 60 }, () => {
    const size = cursor.size ?? 100;
    cursor = advanceListing(cursor, { updateTimes: [iso(1)], next: 'more', size: Math.min(size, 50) }, 0).cursor!;
    return size;
  });
  expect(asked.flatMap((size, page) => (size > 50 ? page : []))).toEqual([0, 50]);
});

test('a second pass is made only if the front of the list has changed', () => {
  const first = advanceListing(resumeListing(null), { updateTimes: [iso(9)], next: 'more', size: 1 }, 0).cursor!;
  const endWith = (newest: string) => advanceListing(first, { updateTimes: [iso(8)], next: null, size: 1, newest }, 0);
  expect(endWith(iso(9))).toEqual({ cursor: undefined, listedThrough: iso(9) });
  expect(endWith(iso(10)).cursor).toMatchObject({ isCatchingUp: true });
});
