import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawSplit } from '../../../core/domain/collections/split.ts';
import { groupBy } from '../../../core/util/groups.ts';

function tasksOf(repositories: [language: string, size: number][]) {
  return repositories.flatMap(([language, size], r) =>
    Array.from({ length: size }, (_, n) => ({ id: `o__r${r}-${n}`, repo: `o/r${r}`, language })),
  );
}

const collections = fc
  .array(fc.tuple(fc.constantFrom('go', 'rust', 'c'), fc.integer({ min: 1, max: 9 })), { minLength: 1 })
  .map(tasksOf);

test('a draw has the size asked for, is as even as the languages allow, and ignores the order of the tasks', () => {
  fc.assert(
    fc.property(collections, fc.nat(), fc.nat(), (tasks, n, seed) => {
      const size = 1 + (n % tasks.length);
      const drawn = drawSplit(tasks, size, seed);
      expect(new Set(drawn).size).toBe(size);
      expect(drawSplit(tasks.toReversed(), size, seed)).toEqual(drawn);

      const counts = [...groupBy(tasks, ({ language }) => language)].map(([language, all]) => {
        const own = drawn.filter((task) => task.language === language);
        const partial = [...groupBy(own, ({ repo }) => repo)].filter(
          ([repo, { length }]) => length < all.filter((task) => task.repo === repo).length,
        );
        expect(partial.length).toBeLessThanOrEqual(1);
        return { taken: own.length, available: all.length };
      });
      const most = Math.max(...counts.map(({ taken }) => taken));
      expect(counts.filter(({ taken, available }) => taken < most - 1 && taken < available)).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('the seed decides the draw', () => {
  const tasks = tasksOf(Array.from({ length: 30 }, () => ['go', 2]));
  expect(drawSplit(tasks, 6, 1)).not.toEqual(drawSplit(tasks, 6, 2));
});
