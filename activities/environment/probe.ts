import type { RunResult } from '../../core/grading.ts';
import type { Recipe } from '../../core/recipe.ts';
import { isCutShort, touchedUnits } from '../../core/run-summary.ts';
import type { Cause } from '../../core/vocabulary.ts';
import type { Run } from '../../prisma/store/attempts.ts';
import { runState } from '../test-run/run-state.ts';
import type { Workbench } from '../workbench.ts';
import type { TaskImage } from './images.ts';

export interface Probe {
  /** Why the image does not work, as far as results tell without the log. */
  fault?: Cause;
  /** The run that decided it. */
  run: Run;
}

/** Proves that an image runs tests, the touched ones among them. The runs are stored, so none is made again. */
export async function probe(bench: Workbench, recipe: Recipe, image: TaskImage, fix: Run): Promise<Probe> {
  const setting = { recipe, image, scope: fix.scope };
  // A suite that passes a limit even at its narrowest is the next stage's to reject, with that limit as its reason.
  if (isCutShort(fix.result) || fix.result.ending === 'not-applied') return { run: fix };

  const touched = touchedUnits(fix.result, bench.change.testFiles);
  const ranTouched = touched.some(
    ({ status, tests }) => status === 'failed' || tests.some((test) => test.status !== 'skip'),
  );
  const missedTouched = !ranTouched && touched.some(({ status, tests }) => status === 'unloaded' || tests.length > 0);
  if (missedTouched) return { run: fix, fault: 'tests-not-run' };
  if (runsTests(fix.result)) return { run: fix };

  // It may be the fix that breaks the suite, which is the verdict's to say.
  const base = await runState(bench, setting, 'base');
  return runsTests(base.result) && fix.result.files.length > 0
    ? { run: base }
    : { run: fix, fault: 'no-passing-tests' };
}

/** A few tests that import nothing would pass in any environment, so most files must load too. */
function runsTests({ files }: RunResult): boolean {
  const unloaded = files.filter(({ status }) => status === 'unloaded').length;
  return unloaded * 2 <= files.length && files.some(({ tests }) => tests.some(({ status }) => status === 'pass'));
}
