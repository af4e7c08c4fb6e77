import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseEvictions, IN_USE_MS, type Evictable, type DiskLimits } from '../../../core/image/disk-budget.ts';

const GB = 2 ** 30;
const NOW = 100 * IN_USE_MS;
const roomy = { totalBytes: 1000 * GB, freeBytes: 900 * GB };
const image = (id: string, usedAt: number, more: Partial<Evictable> = {}): Evictable => ({
  id,
  disk: 'engine',
  bytes: GB,
  usedAt,
  ...more,
});
const evicted = (kept: Evictable[], room: Partial<DiskLimits>) =>
  chooseEvictions(kept, { disks: { engine: roomy, home: roomy }, otherBytes: 0, ...room }, NOW).map(({ id }) => id);

test('an image that no task needs goes before an older one', () => {
  expect(evicted([image('old', 1), image('spent', 2, { isUnneeded: true })], { budgetBytes: GB })).toEqual(['spent']);
});

test('a disk that is nearly full loses its own, however large the budget', () => {
  const kept = [image('clone', 1, { disk: 'home' }), image('a', 2), image('b', 3), image('c', 4)];
  expect(evicted(kept, { disks: { home: roomy, engine: { ...roomy, freeBytes: 8.5 * GB } } })).toEqual(['a', 'b']);
});

test('nothing goes that is in use or under what stays, and no more than the budget asks', () => {
  const forest = fc
    .array(fc.tuple(fc.nat(NOW), fc.option(fc.nat())), { maxLength: 20 })
    .map((items) =>
      items.map(([usedAt, parent], i) =>
        image(String(i), usedAt, { parent: i && parent !== null ? String(parent % i) : undefined }),
      ),
    );
  fc.assert(
    fc.property(forest, fc.nat(20), (kept, budget) => {
      const gone = evicted(kept, { budgetBytes: budget * GB });
      const turnOf = (id: string | undefined) => (id && gone.includes(id) ? gone.indexOf(id) : Infinity);
      for (const { id, parent, usedAt } of kept) {
        expect(turnOf(parent)).toBeGreaterThanOrEqual(turnOf(id));
        if (usedAt > NOW - IN_USE_MS) expect(gone).not.toContain(id);
      }
      const excess = Math.max(0, kept.length - budget);
      if (kept.every(({ usedAt }) => usedAt <= NOW - IN_USE_MS)) expect(gone).toHaveLength(excess);
      else expect(gone.length).toBeLessThanOrEqual(excess);
    }),
    { seed: 1, numRuns: 300 },
  );
});
