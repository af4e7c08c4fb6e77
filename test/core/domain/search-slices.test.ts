import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Fault } from '../../../core/domain/errors.ts';
import {
  advanceSearch,
  type SearchAnswer,
  type SearchCursor,
  searchRequest,
  startSearch,
} from '../../../core/domain/repositories/search-slices.ts';

const TIMED_OUT: SearchAnswer = { total: 5, incomplete: true, stars: [2000] };

function after(answers: SearchAnswer[]): SearchCursor | null {
  return answers.reduce<SearchCursor | null>(
    (cursor, answer) => cursor && advanceSearch(cursor, answer).next,
    startSearch(500),
  );
}

it.each<[string, SearchAnswer[], string | null, number?]>([
  ['starts open-ended', [], 'stars:>=500'],
  ['ends with the last page', [{ total: 100, incomplete: false, stars: [600] }], null],
  ['ends on an empty page', [{ total: 900, incomplete: false, stars: [] }], null],
  ['pages at the cap', [{ total: 1000, incomplete: false, stars: [600] }], 'stars:>=500', 2],
  ['splits over the cap', [{ total: 1001, incomplete: false, stars: [2000] }], 'stars:>=1001'],
  ['asks again after a timeout', [TIMED_OUT], 'stars:>=500'],
  ['splits after a second timeout', [TIMED_OUT, TIMED_OUT], 'stars:>=1001'],
  [
    'splits equal stars by date',
    [1001, 0, 1001].map((total) => ({ total, incomplete: false, stars: total ? [500] : [] })),
    'stars:500..500 created:2053-07-02T00:00:01Z..2100-01-01T00:00:00Z',
  ],
])('%s', (_name, answers, qualifiers, page = 1) => {
  const cursor = after(answers);
  expect(cursor && searchRequest(cursor)).toEqual(qualifiers && { qualifiers, page });
});

it('is a fault when no answer is ever complete', () => {
  expect(() => after(Array<SearchAnswer>(6).fill(TIMED_OUT))).toThrow(Fault);
});

function searchAll<T extends { stars: number; created: number }>(all: T[], minStars: number): T[] {
  const found: T[] = [];
  for (let cursor: SearchCursor | null = startSearch(minStars); cursor;) {
    const { minStars: min, maxStars, created, page } = cursor.slices[0];
    const matches = all
      .filter(({ stars }) => stars >= min && stars <= (maxStars ?? Infinity))
      .filter((each) => !created || (each.created >= created.from && each.created <= created.to))
      .sort((a, b) => b.stars - a.stars);
    const items = matches.slice(0, 1000).slice((page - 1) * 100, page * 100);
    const { keep, next } = advanceSearch(cursor, {
      total: matches.length,
      incomplete: false,
      stars: items.map(({ stars }) => stars),
    });
    if (keep) found.push(...items);
    cursor = next;
  }
  return found;
}

it('takes what it can of one second that is over the cap', () => {
  expect(
    searchAll(
      Array.from({ length: 1100 }, () => ({ stars: 7, created: 1.5e9 })),
      0,
    ),
  ).toHaveLength(1000);
});

it('finds everything once, most-starred first', () => {
  const group = fc.record({ stars: fc.oneof(fc.nat(4), fc.nat(400_000)), length: fc.integer({ min: 1, max: 1500 }) });
  fc.assert(
    fc.property(fc.array(group, { maxLength: 5 }), fc.nat(3), (groups, minStars) => {
      const stars = groups.flatMap((each) => Array<number>(each.length).fill(each.stars));
      const found = searchAll(
        stars.map((each, index) => ({ stars: each, created: 1.4e9 + index })),
        minStars,
      );
      expect(found.map((each) => each.stars)).toEqual(stars.filter((each) => each >= minStars).sort((a, b) => b - a));
      expect(new Set(found).size).toBe(found.length);
    }),
    { seed: 1, numRuns: 30 },
  );
});
