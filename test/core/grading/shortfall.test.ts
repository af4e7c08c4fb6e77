import { expect, test } from 'vitest';
import type { TestStatus } from '../../../core/grading/contract.ts';
import { crashedAfterTouched, shortfallOf, type Shortfall } from '../../../core/grading/shortfall.ts';
import { runOf } from '../../support/runs.ts';

type Tests = Record<string, TestStatus>;

const state = (touched: Tests, rest: TestStatus = 'pass') => runOf({ touched, other: { a: rest, b: rest, c: rest } });
const [pass, fail] = ['pass', 'fail'] as const;

test.each<[Shortfall, string, Tests, Tests, Tests]>([
  ['harmless', 'another test flips', { old: fail }, { old: fail, new: fail }, { old: fail, new: pass }],
  ['own-tests-fail', 'a new test fails', { old: pass }, { old: pass, new: fail }, { old: pass, new: fail }],
  ['own-tests-fail', 'no touched test passes', { old: fail }, { old: fail }, { old: fail }],
  ['unclear', 'an older test fails', { old: fail }, { old: fail, new: pass }, { old: fail, new: pass }],
  ['broken-by-fix', 'it passes without the fix', { old: pass }, { old: pass }, { old: fail }],
])('it is %s if %s', (shortfall, _why, base, withTests, fix) => {
  expect(shortfallOf({ base: state(base), test: state(withTests), fix: state(fix) }, ['touched'])).toBe(shortfall);
});

test('a suite that mostly fails is the fault of the recipe only if it also does at base', () => {
  const broken = state({ old: pass }, fail);
  const whole = state({ old: pass });
  expect(shortfallOf({ base: broken, test: broken, fix: broken }, ['touched'])).toBe('most-tests-fail');
  expect(shortfallOf({ base: whole, test: whole, fix: broken }, ['touched'])).toBe('broken-by-fix');
});

test('a crash has cost the rest of the suite only if no other file is reported', () => {
  const touched = { old: pass };
  expect(crashedAfterTouched(runOf({ touched }, { ending: 'crashed' }), ['touched'])).toBe(true);
  expect(crashedAfterTouched(runOf({ touched }), ['touched'])).toBe(false);
  expect(crashedAfterTouched({ ...state(touched), ending: 'crashed' }, ['touched'])).toBe(false);
});
