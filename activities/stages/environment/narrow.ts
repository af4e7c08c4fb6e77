import { isCutShort } from '../../../core/grading/run-summary.ts';
import { countOf } from '../../../core/grading/shortfall.ts';
import { groupsToMeasure, scopeOf, suiteLimits, type Measured, type Suite } from '../../../core/grading/suite.ts';
import { without } from '../../../core/util/text.ts';
import { isOverBudget, loadedNothing, markedOverBudget } from '../../../ecosystems/shared/failure-log.ts';
import type { Run } from '../../../prisma/store/attempts.ts';
import type { ContainerContext } from '../../context.ts';
import { runGrader, type Setting } from '../../runs/run-grader.ts';
import { patchesOf, runState } from '../../runs/run-state.ts';
import { probe, type Probe } from '../../verify/probe.ts';
import type { RecipeSearch } from './search.ts';

type BuiltRecipe = Pick<Setting, 'recipe' | 'image'>;

export const TOUCHED_ONLY: Measured = { slow: [], maxUnits: 0 };

/**
 * Runs the fix state on as much of the suite as fits the time budget, which the run's scope records, and judges the
 * recipe by that. That state is the one to measure, as it has the new tests and, in a compiled language, includes the
 * rebuild.
 */
export async function probeWidestScope(search: RecipeSearch, built: BuiltRecipe, suite: Suite): Promise<Probe> {
  const { ctx, timings, failures } = search;
  const limits = suiteLimits(ctx.config.tests);
  const run = (measured?: Measured, workSeconds?: number) =>
    runState(ctx, { ...built, scope: scopeOf(suite, measured) }, 'fix', { workSeconds });
  const judge = (fix: Run) => probe(ctx, built.recipe, built.image, fix);
  // A command that is judged only by its exit status cannot be narrowed.
  if (built.recipe.tests.every(({ runner }) => runner === 'exit-status')) {
    return judge(await runState(ctx, { ...built, scope: { level: 'suite', only: null } }, 'fix'));
  }
  if (suite.maxUnits === 0 || suite.touched.length === 0) return judge(await run());

  // The rest of a suite may take minutes, which are spent only on a recipe that works for the touched tests.
  if (failures.some(({ log }) => isOverBudget(log))) {
    const touched = await judge(await run(TOUCHED_ONLY));
    if (touched.fault) return overBudget(touched);
  } else if (failures.some(({ log }) => loadedNothing(log))) {
    const touched = await run(TOUCHED_ONLY);
    const { files } = touched.result;
    if (files.length > 0 && files.every(({ status }) => status === 'unloaded')) return judge(touched);
  }

  const known = measuredNearby(ctx, built, suite);
  const first = await run(known, known ? limits.totalSeconds : limits.wholeSeconds);
  if (!isCutShort(first.result)) return judge(first);

  const alone = await run(TOUCHED_ONLY);
  const touched = await judge(alone);
  if (touched.fault || isCutShort(alone.result) || countOf(alone.result.files, 'pass') === 0)
    return overBudget(touched);

  const measured = timings.has(first.key) ? timings.get(first.key) : await measure(ctx, built, suite);
  timings.set(first.key, measured);
  const narrowed = measured && (await run(measured));
  return overBudget(narrowed && !isCutShort(narrowed.result) ? await judge(narrowed) : touched);
}

function overBudget({ fault, run }: Probe): Probe {
  return { fault, run: { ...run, log: markedOverBudget(run.log) } };
}

/** The timings from the nearest commit. A retry may come with a larger budget, so it measures again. */
function measuredNearby({ candidate }: ContainerContext, { recipe }: BuiltRecipe, suite: Suite): Measured | undefined {
  const { nearest } = candidate.recipeHint ?? {};
  if (!nearest?.measured || nearest.ecosystem !== recipe.ecosystem || candidate.attempt > 1) return undefined;
  return { ...nearest.measured, slow: without(nearest.measured.slow, suite.related.flat()) };
}

/** Undefined if the touched tests leave no time for others. */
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
