import { expect, test } from 'vitest';
import { c } from '../../core/ecosystems/c/index.ts';
import { suiteOf } from '../../core/ecosystems/index.ts';
import { scopesFor, type Suite } from '../../core/scope.ts';
import { projectOf } from '../support/projects.ts';

const sources = [
  'p/a/test/x.js',
  'p/a/test/y.js',
  'p/a/test/z.js',
  'p/a/unit/u.js',
  'p/a/unit/v.js',
  'p/b/w.js',
  'p/c/w.js',
];
const suite: Suite = { sources, packageOf: () => 'p/a', mayFit: () => true };
const levels = (files: string[], changes: Partial<Suite>) =>
  scopesFor(files, { ...suite, ...changes }).map(({ level }) => level);

test('a suite narrows to packages, then folders, then files', () => {
  expect(scopesFor(['p/a/test/y.js', 'p/a/test/x.js'], suite)).toEqual([
    { level: 'suite', only: null },
    { level: 'packages', only: ['p/a'] },
    { level: 'folders', only: ['p/a/test'] },
    { level: 'files', only: ['p/a/test/x.js', 'p/a/test/y.js'] },
  ]);
});

test('a level that would run nearly as much as the one before is left out', () => {
  expect(levels(['p/a/test/x.js'], { sources: sources.slice(0, 3), packageOf: () => '.' })).toEqual(['suite', 'files']);
});

test('levels that cannot fit the budget, or did not for the nearest commit, are not tried', () => {
  expect(levels(['p/a/test/x.js'], { mayFit: ({ length }) => length <= 4 })).toEqual(['folders', 'files']);
  expect(levels(['p/a/test/x.js'], { mayFit: () => false })).toEqual(['files']);
  expect(levels(['p/a/test/x.js'], { widest: 'packages' })).toEqual(['packages', 'folders', 'files']);
});

test('touched data narrows to the nearest folder that has tests to read it', () => {
  expect(scopesFor(['p/a/test/data/one.txt'], suite).at(-1)?.only).toEqual(['p/a/test']);
});

test.each([
  ['sh', 'suite'],
  ['cpp', 'files'],
])('twenty .%s tests of a C project are first tried at the level "%s"', (ending, level) => {
  const paths = Array.from({ length: 20 }, (_, i) => `tests/case${i}.${ending}`);
  const testFiles = paths.slice(0, 1);
  const project = projectOf(Object.fromEntries(paths.map((path) => [path, ''])), { testFiles });
  expect(scopesFor(testFiles, suiteOf(c, project, 120))[0].level).toBe(level);
});
