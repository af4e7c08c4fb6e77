import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mayNarrowBase, withUntouched } from '../../../core/grading/base-state.ts';
import type { FileResult, RunResult, TestStatus } from '../../../core/grading/contract.ts';
import { judge } from '../../../core/grading/verdict.ts';

const file = (id: string, statuses: (TestStatus | null)[], status: FileResult['status'] = 'clean'): FileResult => ({
  id,
  status,
  tests: statuses.flatMap((each, i) => (each ? { id: `${id} > ${i}`, status: each } : [])),
});
const run = (...files: FileResult[]): RunResult => ({ ending: 'completed', buildFailed: false, files });

const OTHER = file('other', ['pass']);
const FIX = run(file('new', ['pass', 'pass']), OTHER);

test.each([
  ['a test fails', run(file('new', ['pass', 'fail']), OTHER), ['new'], true],
  ['the touched file does not load', run(file('new', [], 'unloaded'), OTHER), ['new'], true],
  ['a crash hides a test', run(file('new', ['fail'], 'failed'), OTHER), ['new'], false],
  ['another file does not load', run(file('new', [], 'unloaded'), file('other', [], 'unloaded')), ['new'], false],
  ['a helper is touched', run(file('new', ['pass', 'fail']), OTHER), ['new', 'helper'], false],
])('where %s in the test state, base is narrowed only if that is safe', (_what, inTest, testFiles, isNarrowed) => {
  expect(mayNarrowBase({ test: inTest, fix: FIX }, testFiles)).toBe(isNarrowed);
});

test('where base is narrowed, no result of it changes the verdict', () => {
  const statuses = fc.array(fc.option(fc.constantFrom<TestStatus>('pass', 'fail', 'skip')), { maxLength: 3 });
  const touched = fc.tuple(statuses, fc.constantFrom<FileResult['status']>('clean', 'failed', 'unloaded'));
  const runs = fc
    .tuple(touched, statuses)
    .map(([[own, status], others]) => run(file('new', own, status), file('other', others)));
  const property = fc.property(runs, runs, runs, runs, (inTest, fix, base, narrowed) => {
    fc.pre(mayNarrowBase({ test: inTest, fix }, ['new']));
    expect(judge({ base: narrowed, test: inTest, fix })).toEqual(judge({ base, test: inTest, fix }));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('the untouched files are taken from the test state, also where the touched ones are all new', () => {
  const inTest = run(file('new', ['pass', 'fail']), OTHER);
  expect(withUntouched(run(file('new', ['pass'])), inTest, ['new'])).toEqual(run(file('new', ['pass']), OTHER));
  expect(withUntouched({ ...run(), ending: 'no-report' }, inTest, ['new'])).toEqual(run(OTHER));
});
