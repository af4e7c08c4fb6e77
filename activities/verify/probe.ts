import { readTree } from '../../clients/git/tree.ts';
import { KIND_FACTS } from '../../core/domain/kinds.ts';
import type { Cause } from '../../core/domain/vocabulary.ts';
import type { RunResult } from '../../core/grading/contract.ts';
import { isCutShort, touchedUnits } from '../../core/grading/run-summary.ts';
import type { Recipe } from '../../core/image/recipe.ts';
import { abridged } from '../../core/util/text.ts';
import { withResults } from '../../ecosystems/shared/failure-log.ts';
import { uncheckedTests } from '../../ecosystems/shared/skips/own-tests.ts';
import type { Run } from '../../prisma/store/attempts.ts';
import type { ContainerContext } from '../context.ts';
import { runState } from '../runs/run-state.ts';
import type { TaskImage } from '../stages/environment/images.ts';
import { probeCutShort, probeFailures } from './failing-tests.ts';
import { firstRun } from './test-run.ts';

export interface Probe {
  /** Why the image does not work, as far as results tell without the log. */
  fault?: Cause;
  /** The run that decided it. */
  run: Run;
}

/** Proves that an image runs tests, and that the touched ones can pass. The runs are stored, so none is made again. */
export async function probe(ctx: ContainerContext, recipe: Recipe, image: TaskImage, ran: Run): Promise<Probe> {
  const fix = { ...ran, log: withResults(ran.log, ran.result) };
  const setting = { recipe, image, scope: fix.scope };
  // If even the narrowest scope exceeds a limit, the next stage rejects the candidate with that limit as its reason.
  if (isCutShort(fix.result)) return probeCutShort(ctx, setting, fix);
  if (fix.result.ending === 'not-applied') return { run: fix };

  const touched = touchedUnits(fix.result, ctx.change.testFiles);
  const ranTouched = touched.some(
    ({ status, tests }) => status === 'failed' || tests.some((test) => test.status !== 'skip'),
  );
  const missedTouched = !ranTouched && touched.some(({ status, tests }) => status === 'unloaded' || tests.length > 0);
  if (missedTouched && touched.some(({ status }) => status === 'unloaded')) return { run: fix, fault: 'tests-not-run' };

  const hasSkips = touched.some(({ tests }) => tests.some(({ status }) => status === 'skip'));
  const { hasOwnTests } = KIND_FACTS[ctx.repository.settings.kind];
  if (hasOwnTests && hasSkips && (missedTouched || runsTests(fix.result))) {
    const unchecked = await uncheckedIn(ctx, await firstRun(ctx, setting, 'base'), fix);
    const log = `${fix.log}== the pull request's own tests that are skipped: ${abridged(unchecked, 20)}\n`;
    if (unchecked.length > 0) return { run: { ...fix, log }, fault: 'new-tests-skipped' };
  }
  if (missedTouched) return { run: fix, fault: 'tests-not-run' };
  if (runsTests(fix.result)) return probeFailures(ctx, setting, fix);

  // If the base's tests run, the image works and the fix breaks the suite. The filter stage rejects that.
  const base = await runState(ctx, setting, 'base');
  return runsTests(base.result) && fix.result.files.length > 0
    ? { run: base }
    : { run: fix, fault: 'no-passing-tests' };
}

async function uncheckedIn(ctx: ContainerContext, base: Run, fix: Run): Promise<string[]> {
  // Every test would seem new, and the next stage rejects the candidate with the limit as its reason.
  if (isCutShort(base.result)) return [];
  const git = await ctx.git();
  const { baseCommit, resultCommit, testFiles } = ctx.change;
  const change = { base: await readTree(git, baseCommit), merged: await readTree(git, resultCommit), testFiles };
  return uncheckedTests(change, base.result, fix.result);
}

/** A few tests that import nothing would pass in any environment, so most files must load too. */
function runsTests({ files }: RunResult): boolean {
  const unloaded = files.filter(({ status }) => status === 'unloaded').length;
  return unloaded * 2 <= files.length && files.some(({ tests }) => tests.some(({ status }) => status === 'pass'));
}
