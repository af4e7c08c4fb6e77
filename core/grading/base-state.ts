// The base and test states have the same code, so a test file that the test patch leaves alone gives the same in both.
import { isDeepStrictEqual } from 'node:util';
import type { FileResult, RunResult } from './contract.ts';
import { isCutShort, touchedUnits } from './run-summary.ts';
import { judge, type Runs } from './verdict.ts';

/** Whether it is enough to run the touched test files in the base state. */
export function mayNarrowBase(runs: Pick<Runs, 'test' | 'fix'>, testFiles: readonly string[]): boolean {
  const { test, fix } = runs;
  const others = (run: RunResult) => untouchedIn(run, testFiles).map(({ id, status }) => [id, status]);
  return (
    test.ending === 'completed' &&
    !test.buildFailed &&
    // A helper or a setting in the test patch may change any test.
    testFiles.every((file) => touchedUnits(test, [file]).length > 0) &&
    others(test).length > 0 &&
    // One file that does not compile can keep the others from loading.
    isDeepStrictEqual(others(test), others(fix)) &&
    !dependsOnBase(runs)
  );
}

/** The verdict asks only whether a test passed at base, so the two extremes show whether any answer could change it. */
function dependsOnBase({ test, fix }: Pick<Runs, 'test' | 'fix'>): boolean {
  const passing = (file: FileResult): FileResult => ({
    ...file,
    tests: file.tests.map(({ id }) => ({ id, status: 'pass' })),
  });
  const verdictWith = (files: FileResult[]) => judge({ base: { ...test, files }, test, fix });
  return !isDeepStrictEqual(verdictWith([]), verdictWith([...test.files, ...fix.files].map(passing)));
}

function untouchedIn(run: RunResult, testFiles: readonly string[]): FileResult[] {
  const touched = new Set(touchedUnits(run, testFiles));
  return run.files.filter((file) => !touched.has(file));
}

/** The base state's result, from its run of the touched files and the test state's run of the others. */
export function withUntouched(touched: RunResult, test: RunResult, testFiles: readonly string[]): RunResult {
  if (isCutShort(touched)) return touched;
  const ran = new Set(touched.files.map(({ id }) => id));
  const files = [...touched.files, ...untouchedIn(test, testFiles).filter(({ id }) => !ran.has(id))];
  // With only new test files, there was nothing to run.
  const ending = touched.ending === 'no-report' ? test.ending : touched.ending;
  return { ...touched, ending, files: files.sort((a, b) => (a.id < b.id ? -1 : 1)) };
}
