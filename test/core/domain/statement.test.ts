import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Issue } from '../../../core/domain/changes/pull-request.ts';
import { issueAsOf } from '../../../core/domain/tasks/statement.ts';

const day = (number: number) => new Date(Date.UTC(2024, 0, number)).toISOString();

/** Revisions on days 10, 20 and so on, listed newest first. */
function issueWith(bodies: (string | null)[]): Issue {
  const revisions = bodies.map((body, index) => ({ at: day(10 * (index + 1)), body })).reverse();
  const renames = [
    { at: day(20), previousTitle: 'Second' },
    { at: day(12), previousTitle: 'First' },
  ];
  return { number: 1, title: 'Today', body: 'today', revisions, renames };
}

it.each<[(string | null)[], number, string, boolean]>([
  [[], 15, 'today', false],
  [['a', 'b', 'c'], 5, 'a', false],
  [['a', 'b', 'c'], 19, 'a', false],
  [['a', 'b', 'c'], 20, 'b', false],
  [['a', 'b', 'c'], 99, 'c', false],
  [['', 'b'], 15, '', false],
  [[null, 'b', 'c'], 25, 'b', false],
  [['a', 'b', null, 'd'], 35, 'b', true],
  [[null, null, 'c', 'd'], 25, 'c', true],
  [[null, 'b'], 5, 'b', true],
  [[null], 15, 'today', true],
])('the revisions %j on day %i give %j', (bodies, at, body, erased) => {
  expect(issueAsOf(issueWith(bodies), day(at))).toMatchObject({ body, erased });
});

it.each([
  [day(5), 'First'],
  [day(15), 'Second'],
  ['2024-01-20T01:00:00+02:00', 'Second'],
  ['2024-01-20T00:00:00Z', 'Today'],
])('the title at %s is %s', (at, title) => {
  expect(issueAsOf(issueWith([]), at).title).toBe(title);
});

it('never gives a later text without saying so', () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 1 }), fc.integer({ min: 10, max: 120 }), (kept, at) => {
      const bodies = kept.map((isKept, index) => (isKept ? String(10 * (index + 1)) : null));
      const { body, erased } = issueAsOf(issueWith(bodies), day(at));
      expect(erased || Number(body) <= at).toBe(true);
    }),
    { seed: 1 },
  );
});
