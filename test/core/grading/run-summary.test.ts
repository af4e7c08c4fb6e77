import { expect, test } from 'vitest';
import { summaryOf, untouchedNote } from '../../../core/grading/run-summary.ts';
import { runOf } from '../../support/runs.ts';

const run = runOf({ 'a.test.js': { one: 'pass', two: 'fail' }, 'b.test.js': ['unloaded'] }, { ending: 'timeout' });

test('a summary counts tests and broken files, and names an early end', () => {
  expect(summaryOf(run)).toBe('1 passed, 1 failed, 1 file did not load, ended: timeout');
});

test('a note is made only if no touched test file was reported', () => {
  expect(untouchedNote(run, ['a.test.js', 'fixture.txt'])).toEqual([]);
  expect(untouchedNote(run, ['a.test-d.ts'])).toEqual([expect.stringMatching(/reported none .*: a\.test-d\.ts$/)]);
});
