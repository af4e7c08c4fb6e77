import { isCutShort } from '../../../core/grading/run-summary.ts';
import { groupsToMeasure, scopeOf, suiteLimits, type Measured, type Suite } from '../../../core/grading/suite.ts';
import { without } from '../../../core/util/text.ts';
import { loadedNothing } from '../../../ecosystems/shared/failure-log.ts';
import type { Run } from '../../../prisma/store/attempts.ts';
import type { ContainerContext } from '../../context.ts';
import { runGrader, type Setting } from '../../runs/run-grader.ts';
import { patchesOf, runState } from '../../runs/run-state.ts';
import type { RecipeSearch } from './search.ts';

type BuiltRecipe = Pick<Setting, 'recipe' | 'image'>;

const TOUCHED_ONLY: Measured = { slow: [], maxUnits: 0 };

/**
 * Runs the fix state on as much of the suite as fits the time budget, which the run's scope records. That state is
 * the one to measure, as it has the new tests and, in a compiled language, includes the rebuild.
 */
export async function runWidestScope(search: RecipeSearch, built: BuiltRecipe, suite: Suite): Promise<Run> {
  const { ctx, timings, failures } = search;
  const limits = suiteLimits(ctx.config.tests);
  const run = (measured?: Measured, workSeconds?: number) =>
    runState(ctx, { ...built, scope: scopeOf(suite, measured) }, 'fix', { workSeconds });
  // A command that is judged only by its exit status cannot be narrowed.
  if (built.recipe.tests.every(({ runner }) => runner === 'exit-status')) {
    return runState(ctx, { ...built, scope: { level: 'suite', only: null } }, 'fix');
  }
  if (suite.maxUnits === 0 || suite.touched.length === 0) return run();

  // A repair for tests that do not load is judged by those alone, as the rest may take minutes.
  if (failures.some(({ log }) => loadedNothing(log))) {
    const touched = await run(TOUCHED_ONLY);
    const { files } = touched.result;
    if (files.length > 0 && files.every(({ status }) => status === 'unloaded')) return touched;
  }

  const known = measuredNearby(ctx, built, suite);
  const first = await run(known, known ? limits.totalSeconds : limits.wholeSeconds);
  if (!isCutShort(first.result)) return first;

  const measured = timings.has(first.key) ? timings.get(first.key) : await measure(ctx, built, suite);
  timings.set(first.key, measured);
  const narrowed = measured && (await run(measured));
  return narrowed && !isCutShort(narrowed.result) ? narrowed : run(TOUCHED_ONLY);
}

/** The timings from the nearest commit. A retry may come with a larger budget, so it measures again. */
function measuredNearby({ candidate }: ContainerContext, { recipe }: BuiltRecipe, suite: Suite): Measured | undefined {
  const { nearest } = candidate.recipeHint ?? {};
  if (!nearest?.measured || nearest.ecosystem !== recipe.ecosystem || candidate.attempt > 1) return undefined;
  return { ...nearest.measured, slow: without(nearest.measured.slow, suite.related.flat()) };
}

/** Undefined if none of the touched tests passes, or if they leave no time for others. */
async function measure(ctx: ContainerContext, built: BuiltRecipe, suite: Suite): Promise<Measured | undefined> {
  const { tests } = ctx.config;
  const limits = suiteLimits(tests);
  const { timing } = await runGrader(
    ctx,
    { ...built, scope: { level: 'files', only: suite.touched } },
    patchesOf(ctx, 'fix'),
    {
      // Each slow unit runs until its limit, and a busy machine makes everything slower.
      timeoutSeconds: 4 * tests.timeoutSeconds,
      workSeconds: limits.totalSeconds,
      measure: { groups: groupsToMeasure(suite, limits), totalSeconds: limits.totalSeconds },
    },
  );
  return timing;
}
