import { expect, test } from 'vitest';
import { testTable } from '../../../core/grading/test-table.ts';
import { judge } from '../../../core/grading/verdict.ts';
import { runOf } from '../../support/runs.ts';

const results = {
  base: runOf({ a: { same: 'pass', broken: 'pass', never: 'fail' } }),
  test: runOf({ a: { same: 'pass', broken: 'pass', never: 'fail' }, b: ['unloaded'] }),
  fix: runOf({ a: { same: 'pass', broken: 'fail', never: 'fail' }, b: { flips: 'pass' } }),
};

test('flips come first, and a file has a row only where it failed outside its tests', () => {
  expect(testTable(results, judge(results))).toEqual([
    { id: 'b > flips', kind: 'failToPass', fix: 'pass' },
    { id: 'a > broken', kind: 'regressions', base: 'pass', test: 'pass', fix: 'fail' },
    { id: 'b', kind: 'changed', test: 'fail', fix: 'pass' },
    { id: 'a > same', kind: 'passToPass', base: 'pass', test: 'pass', fix: 'pass' },
    { id: 'a > never', kind: 'unchanged', base: 'fail', test: 'fail', fix: 'fail' },
  ]);
});

test('with no verdict, what changed comes first, and a state that has not run changes nothing', () => {
  expect(testTable(results).map(({ id }) => id)).toEqual(['a > broken', 'b', 'b > flips', 'a > same', 'a > never']);
  expect(new Set(testTable({ fix: results.fix }).map(({ kind }) => kind))).toEqual(new Set(['unchanged']));
});
