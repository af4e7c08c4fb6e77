import { expect, test } from 'vitest';
import { CollectionSettings, isInMergeWindow, repositoryQuota } from '../../../core/domain/collections/collection.ts';

test('languages share --max-repos', () => {
  const settings = CollectionSettings.parse({ languages: ['a', 'b'], maxRepos: 5 });
  expect(['a', 'b'].map((language) => repositoryQuota(language, settings))).toEqual([3, 2]);
});

test('both ends of the merge window are included, however a time is spelt', () => {
  const settings = CollectionSettings.parse({
    mergedSince: '2024-01-01T00:00:00.000Z',
    mergedUntil: '2024-02-01T00:00:00.000Z',
  });
  const times = ['2023-12-31T23:59:59Z', '2024-01-01T00:00:00Z', '2024-02-01T00:00:00Z', '2024-02-01T00:00:01Z', null];
  expect(times.map((time) => isInMergeWindow(time, settings))).toEqual([false, true, true, false, false]);
});
