import { expect, test } from 'vitest';
import { dropLeftovers, heldLeftovers, holdLeftovers, type Heirs } from '../../activities/test-run/leftovers.ts';
import type { Leftovers } from '../../activities/test-run/run-grader.ts';

const NONE: Leftovers = new Map();
const caches = (content: string | Buffer): Leftovers => new Map([['caches', Buffer.from(content)]]);
const heldFor = (heirs: Heirs) =>
  Object.fromEntries([...heldLeftovers(heirs)].map(([kind, bytes]) => [kind, String(bytes)]));

test('caches reach the whole environment, and outputs only their own state', () => {
  const first = { environment: 'a', candidateId: 1, state: 'fix' };
  holdLeftovers(first, NONE, caches('C').set('outputs', Buffer.from('O')));
  expect(heldFor(first)).toEqual({ caches: 'C', outputs: 'O' });
  expect(heldFor({ ...first, state: 'test' })).toEqual({ caches: 'C' });
  expect(heldFor({ ...first, candidateId: 11 })).toEqual({ caches: 'C' });
  expect(heldFor({ ...first, candidateId: 2, environment: 'other' })).toEqual({});
  dropLeftovers(1);
  expect(heldFor(first)).toEqual({ caches: 'C' });
});

test('a cache grows by what runs add, is not held twice, and starts afresh when it has grown too large', () => {
  const heirs = { environment: 'b', candidateId: 3, state: 'fix' };
  holdLeftovers(heirs, NONE, caches('whole'));
  holdLeftovers(heirs, NONE, caches('whole again'));
  holdLeftovers(heirs, heldLeftovers(heirs), caches(', added'));
  expect(heldFor(heirs)).toEqual({ caches: 'whole, added' });

  const given = heldLeftovers(heirs);
  holdLeftovers(heirs, given, caches(Buffer.alloc(16 * 2 ** 20)));
  holdLeftovers(heirs, given, caches('late'));
  expect(heldFor(heirs)).toEqual({});
});
