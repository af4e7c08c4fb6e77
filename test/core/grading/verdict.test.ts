import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FileStatus, statusesOf, TestStatus, type RunResult } from '../../../core/grading/contract.ts';
import { filesToConfirm, isWorthRepeating, judge, type Runs, type Verdict } from '../../../core/grading/verdict.ts';
import { runOf } from '../../support/runs.ts';

/** Without its empty lists. */
function verdictOf(runs: Runs): Partial<Verdict> {
  return Object.fromEntries(
    Object.entries(judge(runs)).filter(([, value]) => !Array.isArray(value) || value.length > 0),
  );
}

const passing = runOf({ a: { old: 'pass' } });
const fixed = runOf({ a: { old: 'pass', new: 'pass' } });
const failing = runOf({ a: { old: 'pass', new: 'fail' } });
const NO_FLIP = { reason: 'no-fail-to-pass', signal: null } as const;

describe('the first three runs', () => {
  test.each<[string, Runs, Partial<Verdict>]>([
    [
      'a test that fails and then passes',
      { base: passing, test: failing, fix: fixed },
      { reason: null, signal: 'assertion', failToPass: ['a > new'], passToPass: ['a > old'] },
    ],
    [
      'a file that does not load without the fix',
      { base: passing, test: runOf({ a: ['unloaded'] }), fix: fixed },
      { reason: null, signal: 'build', failToPass: ['a > new', 'a > old'] },
    ],
    [
      'a build step that fails without the fix',
      { base: passing, test: runOf({}, { ending: 'no-report', buildFailed: true }), fix: fixed },
      { reason: null, signal: 'build', failToPass: ['a > new'], passToPass: ['a > old'] },
    ],
    [
      'an assertion in a suite body',
      { base: passing, test: runOf({ a: ['failed', { old: 'pass' }] }), fix: passing },
      { reason: null, signal: 'assertion', failToPass: ['a'], passToPass: ['a > old'] },
    ],
    [
      'a failed hook that kept a new test from running',
      { base: passing, test: runOf({ a: ['failed'] }), fix: fixed },
      { reason: null, signal: 'assertion', failToPass: ['a > new'], passToPass: ['a > old'] },
    ],
    [
      'a test that another crashed out of the run',
      {
        base: runOf({ b: { later: 'pass' } }),
        test: runOf({ a: { new: 'fail' } }, { ending: 'crashed' }),
        fix: runOf({ a: { new: 'pass' }, b: { later: 'pass' } }),
      },
      { reason: null, signal: 'assertion', failToPass: ['a > new'], passToPass: ['b > later'] },
    ],
    [
      'a test that is absent for no shown cause',
      { base: passing, test: runOf({ a: { old: 'pass' } }, { ending: 'crashed' }), fix: fixed },
      { ...NO_FLIP, passToPass: ['a > old'], noneToPass: ['a > new'] },
    ],
    [
      'a test that was skipped',
      { base: passing, test: runOf({ a: { old: 'pass', new: 'skip' } }), fix: fixed },
      { ...NO_FLIP, passToPass: ['a > old'], skipToPass: ['a > new'] },
    ],
    [
      'a test that passes without the fix',
      { base: passing, test: fixed, fix: fixed },
      { ...NO_FLIP, passToPass: ['a > new', 'a > old'] },
    ],
    [
      'a test that fails with the fix too',
      { base: passing, test: failing, fix: failing },
      { ...NO_FLIP, passToPass: ['a > old'] },
    ],
    [
      'a fix that breaks a test',
      { base: passing, test: failing, fix: runOf({ a: { old: 'fail', new: 'pass' } }) },
      { reason: 'regression', signal: 'assertion', failToPass: ['a > new'], regressions: ['a > old'] },
    ],
    [
      'a fix after which a file no longer loads',
      { base: passing, test: passing, fix: runOf({ a: ['unloaded'] }) },
      { reason: 'regression', signal: null, regressions: ['a > old'] },
    ],
    [
      'a fix that removes a generated test',
      { base: passing, test: failing, fix: runOf({ a: { new: 'pass' } }) },
      { reason: null, signal: 'assertion', failToPass: ['a > new'] },
    ],
    [
      'a test that passed at base, vanished, and then fails',
      { base: passing, test: runOf({ a: ['unloaded'] }), fix: runOf({ a: { old: 'fail', new: 'pass' } }) },
      { reason: 'anomalous', signal: 'build', failToPass: ['a > new'], anomalies: ['a > old'] },
    ],
  ])('%s', (_name, runs, expected) => {
    expect(verdictOf(runs)).toEqual(expected);
  });
});

describe('repeats', () => {
  const first = { base: passing, test: failing, fix: fixed };

  test('a flip that fails once with the fix is flaky', () => {
    expect(verdictOf({ ...first, fixRepeats: [fixed, failing] })).toMatchObject({
      reason: 'flaky',
      flaky: ['a > new'],
    });
  });

  test('a flip that passes once without the fix is flaky', () => {
    expect(verdictOf({ ...first, testRepeats: [fixed] })).toMatchObject({ reason: 'flaky', flaky: ['a > new'] });
  });

  test('a repeat that reports nothing confirms nothing', () => {
    const silent = runOf({}, { ending: 'timeout' });
    expect(judge({ ...first, testRepeats: [silent] }).reason).toBe('flaky');
    expect(judge({ ...first, test: runOf({ a: ['unloaded'] }), testRepeats: [silent] }).reason).toBe('flaky');
  });

  test('an old test that is flaky leaves the lists, and the task stands', () => {
    const fixRepeats = [runOf({ a: { old: 'fail', new: 'pass' } })];
    expect(verdictOf({ ...first, fixRepeats })).toEqual({
      reason: null,
      signal: 'assertion',
      failToPass: ['a > new'],
      flaky: ['a > old'],
    });
  });

  test('a regression that does not repeat is none', () => {
    const runs = { ...first, fix: runOf({ a: { old: 'fail', new: 'pass' } }), fixRepeats: [fixed] };
    expect(verdictOf(runs)).toMatchObject({ reason: null, flaky: ['a > old'] });
  });

  test.each(['testRepeats', 'fixRepeats'])('a regression stands where one of the %s did not reach it', (repeats) => {
    const fix = runOf({ a: { old: 'fail', new: 'pass' } });
    const stopped = runOf({ a: { new: repeats === 'fixRepeats' ? 'pass' : 'fail' } }, { ending: 'crashed' });
    expect(verdictOf({ ...first, fix, [repeats]: [stopped] })).toMatchObject({
      reason: 'regression',
      regressions: ['a > old'],
    });
  });

  test('only files that decide the verdict are repeated', () => {
    const quiet = { quiet: { same: 'pass' } } as const;
    const runs = {
      base: passing,
      test: runOf({ a: { new: 'fail' }, ...quiet }),
      fix: runOf({ a: { new: 'pass' }, ...quiet }),
    };
    expect(filesToConfirm(runs)).toEqual(['a']);
    expect(filesToConfirm({ ...runs, test: runs.fix })).toEqual([]);
  });
});

test('an accepted task is resolved by every run with the fix, and by none without it', () => {
  const tests = fc.dictionary(fc.constantFrom('x', 'y', 'z'), fc.constantFrom(...TestStatus.options));
  const file = fc.tuple(fc.constantFrom('clean', ...FileStatus.options), tests);
  const run = fc.dictionary(fc.constantFrom('a', 'b'), file).map((files) => runOf(files));
  let accepted = 0;
  fc.assert(
    fc.property(run, run, run, fc.option(run), fc.option(run), (base, test, fix, testAgain, fixAgain) => {
      const [testRuns, fixRuns] = [[testAgain ?? test], [fixAgain ?? fix]];
      const {
        reason,
        signal: _signal,
        ...lists
      } = judge({ base, test, fix, testRepeats: testRuns, fixRepeats: fixRuns });
      const listed = Object.values(lists).flat();
      expect(new Set(listed).size).toBe(listed.length);
      if (reason) return;
      accepted++;
      const resolves = (result: RunResult) =>
        [...lists.failToPass, ...lists.passToPass].every((id) => statusesOf(result).get(id) === 'pass');
      expect([fix, ...fixRuns].every(resolves)).toBe(true);
      expect([test, ...testRuns].some(resolves)).toBe(false);
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(accepted).toBeGreaterThan(50);
});

test('once repeating is not worth it, no further repeat changes the reason', () => {
  const run = fc
    .dictionary(fc.constantFrom('x', 'y'), fc.constantFrom(...TestStatus.options))
    .map((tests) => runOf({ a: tests }));
  const pair = fc.tuple(run, run);
  fc.assert(
    fc.property(run, pair, pair, pair, (base, [test, fix], second, third) => {
      const sofar = { base, test, fix, testRepeats: [second[0]], fixRepeats: [second[1]] };
      fc.pre(!isWorthRepeating(sofar));
      const all = { ...sofar, testRepeats: [second[0], third[0]], fixRepeats: [second[1], third[1]] };
      expect(judge(sofar).reason).not.toBeNull();
      expect(judge(all).reason).toBe(judge(sofar).reason);
    }),
    { seed: 6, numRuns: 500 },
  );
  expect(isWorthRepeating({ base: passing, test: failing, fix: fixed })).toBe(true);
  expect(isWorthRepeating({ base: passing, test: failing, fix: fixed, fixRepeats: [failing] })).toBe(false);
});
