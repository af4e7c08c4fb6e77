import { expect, test } from 'vitest';
import { nameMatcher } from '../../core/grading/test-names.ts';
import { revalidate, type Evidence } from '../../datasets/readers/revalidation.ts';
import { runOf } from '../support/runs.ts';

const FILE = 'test/a.py';
const runs = {
  base: runOf({}),
  test: runOf({ [FILE]: { flips: 'fail', passes: 'pass', fails: 'fail', moody: 'fail', idle: 'skip' } }),
  fix: runOf({ [FILE]: { flips: 'pass', passes: 'pass', fails: 'fail', moody: 'pass', idle: 'skip' } }),
  flaky: [`${FILE} > moody`],
};
const findingsOf = (changes: Partial<Evidence>) =>
  revalidate({
    ...{ instanceId: 'a__b-1', candidate: 'a__b-1', outcome: 'accepted', reason: null, detail: null },
    ...{ failToPass: [], passToPass: [], testFiles: [FILE], runs, ...changes },
  }).findings;

test.each([
  [['flips'], ['passes', 'idle', 'elsewhere'], []],
  [['passes'], [], ['passWithNoChange']],
  [['passes', 'flips'], [], ['notFlipping']],
  [['fails'], [], ['failWithOwnPatch']],
  [['flips'], ['fails'], ['failWithOwnPatch']],
  [['moody'], [], ['flaky']],
  [['elsewhere'], ['passes'], ['notChecked']],
])('listing %j and %j gives %j', (failToPass, passToPass, findings) => {
  const named = (names: string[]) => names.map((name) => `${FILE}::${name}`);
  expect(findingsOf({ failToPass: named(failToPass), passToPass: named(passToPass) })).toEqual(findings);
});

test.each<[Partial<Evidence>, string[]]>([
  [{}, []],
  [{ reason: 'flaky' }, ['flaky']],
  [{ reason: 'regression' }, ['failWithOwnPatch']],
  [{ reason: 'no-fail-to-pass' }, ['failWithOwnPatch']],
  [{ reason: 'no-fail-to-pass', runs: { ...runs, fix: runOf({ [FILE]: { passes: 'pass' } }) } }, ['passWithNoChange']],
  [{ reason: 'no-fail-to-pass', testFiles: ['other/b.py'] }, ['notChecked']],
  [{ reason: 'patch-mismatch', runs: null }, ['failWithOwnPatch']],
  [{ reason: 'build-failed', runs: null }, ['notChecked']],
])('a raw row is judged by our verdict: %#', (changes, findings) => {
  expect(findingsOf(changes)).toEqual(findings);
});

test('a published name finds the ids that fit it most closely', () => {
  const java = 'src/test/java/com/acme/ATest.java';
  const ids = ['pkg > TestA', 'pkg > TestA > sub', 'a.py > t[-1]', 'a.py > t[1]', `${java} > one`, `${java} > two`];
  const idsOf = nameMatcher(ids);
  expect(['TestA', 'a.py::t[-1]', 'com.acme.ATest', 'com.acme.ATest#two', 'TestB'].map(idsOf)).toEqual([
    [ids[0]],
    [ids[2]],
    [ids[4], ids[5]],
    [ids[5]],
    [],
  ]);
});
