import { expect, test } from 'vitest';
import { scopesFor } from '../../core/scope.ts';

test('a suite narrows to packages, then folders, then files', () => {
  expect(scopesFor(['p/a/test/y.js', 'p/a/test/x.js'], () => 'p/a')).toEqual([
    { level: 'suite', only: null },
    { level: 'packages', only: ['p/a'] },
    { level: 'folders', only: ['p/a/test'] },
    { level: 'files', only: ['p/a/test/x.js', 'p/a/test/y.js'] },
  ]);
});

test('a level that is the whole repository is left out', () => {
  expect(scopesFor(['test.js'], () => '.').map(({ level }) => level)).toEqual(['suite', 'files']);
});
