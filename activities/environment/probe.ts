import type { RunResult } from '../../core/grading.ts';
import type { Recipe } from '../../core/recipe.ts';
import type { Scope } from '../../core/scope.ts';
import type { Run } from '../../prisma/store/attempts.ts';
import { isCutShort } from '../../core/run-summary.ts';
import { runState } from '../test-run/run-state.ts';
import type { Workbench } from '../workbench.ts';
import type { TaskImage } from './images.ts';

export interface Probe {
  works: boolean;
  /** The run that decided it. Its scope is the widest that fits the budget. */
  run: Run;
}

/** Proves that an image runs tests. The runs are stored, so the base state is not run a second time. */
export async function probe(bench: Workbench, recipe: Recipe, image: TaskImage, scopes: Scope[]): Promise<Probe> {
  const [scope, ...narrower] = scopes;
  if (!scope) throw new Error('there is no scope to probe');
  const { suiteBudgetSeconds, timeoutSeconds } = bench.config.tests;
  const budget = narrower.length > 0 ? Math.min(suiteBudgetSeconds, timeoutSeconds) : timeoutSeconds;
  const setting = { recipe, image, scope };

  const base = await runState(bench, setting, 'base', { timeoutSeconds: budget });
  if (isCutShort(base.result) && narrower.length > 0) return probe(bench, recipe, image, narrower);
  // A suite that passes a limit even at its narrowest is the next stage's to reject, with that limit as its reason.
  if (isCutShort(base.result) || runsTests(base.result)) return { works: true, run: base };

  // The base may have no tests in this scope, or may be what the fix repairs.
  const fix = await runState(bench, setting, 'fix');
  return runsTests(fix.result)
    ? { works: true, run: fix }
    : { works: false, run: base.result.files.length > 0 ? base : fix };
}

/** A few tests that import nothing would pass in any environment, so most files must load too. */
function runsTests({ files }: RunResult): boolean {
  const unloaded = files.filter(({ status }) => status === 'unloaded').length;
  return unloaded * 2 <= files.length && files.some(({ tests }) => tests.some(({ status }) => status === 'pass'));
}
