// What it means that tests fail in the fix state.
import { statusesOf, type FileResult, type RunResult, type TestStatus } from './contract.ts';
import { touchedUnits } from './run-summary.ts';
import { judge, type Runs } from './verdict.ts';

/**
 * `harmless`: some test still goes from failing to passing. `broken-by-fix`: they pass without the fix. `unclear`: only
 * older tests of the touched files fail, which the pull request may or may not have edited.
 */
export type Shortfall = 'harmless' | 'broken-by-fix' | 'own-tests-fail' | 'most-tests-fail' | 'unclear';

export function countOf(files: readonly FileResult[], wanted: TestStatus): number {
  return files.reduce((count, { tests }) => count + tests.filter(({ status }) => status === wanted).length, 0);
}

export function isFailing(file: FileResult): boolean {
  return file.status !== 'clean' || countOf([file], 'fail') > 0;
}

export function mostFail({ files }: RunResult): boolean {
  return countOf(files, 'fail') > countOf(files, 'pass');
}

export function crashedAfterTouched(result: RunResult, testFiles: readonly string[]): boolean {
  return result.ending === 'crashed' && result.files.length === touchedUnits(result, testFiles).length;
}

/** For a fix state in which a touched file fails, or most tests do. */
export function shortfallOf(runs: Runs, testFiles: readonly string[]): Shortfall {
  const { base, test, fix } = runs;
  if (judge(runs).failToPass.length > 0) return 'harmless';
  if (mostFail(fix)) return mostFail(base) || base.files.length === 0 ? 'most-tests-fail' : 'broken-by-fix';

  const atBase = statusesOf(base);
  const inTest = statusesOf(test);
  const touched = touchedUnits(fix, testFiles);
  const failing = touched
    .flatMap((file) => [
      ...(file.status === 'clean' ? [] : [file]),
      ...file.tests.filter(({ status }) => status === 'fail'),
    ])
    .filter(({ id }) => (inTest.get(id) ?? atBase.get(id)) !== 'pass');
  if (failing.length === 0) return 'broken-by-fix';
  return countOf(touched, 'pass') === 0 || failing.some(({ id }) => !atBase.has(id)) ? 'own-tests-fail' : 'unclear';
}
