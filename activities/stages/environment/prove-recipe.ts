import { summaryOf } from '../../../core/grading/run-summary.ts';
import { describeScope } from '../../../core/grading/scope.ts';
import { dependencyLayerOf } from '../../../core/image/layers.ts';
import type { Installation } from '../../../core/models/installing.ts';
import { hashOfData } from '../../../core/util/hash.ts';
import { abridged } from '../../../core/util/text.ts';
import type { Ecosystem } from '../../../ecosystems/ecosystem.ts';
import type { Trial } from '../../../ecosystems/shared/recipe-search.ts';
import { STAND_IN_REPAIR } from '../../../ecosystems/shared/stand-ins.ts';
import { withUnreached } from '../../../ecosystems/shared/suite.ts';
import { findFailedLayer, listBuilds, saveBlobs, saveBuild, type Run } from '../../../prisma/store/attempts.ts';
import { diagnoseBuild, diagnoseTests } from './diagnosis.ts';
import { buildTaskImage, taskLayers, type TaskImage } from './images.ts';
import { leftOutAndNeeded } from './left-out.ts';
import { storedLockfiles } from './lockfiles.ts';
import { probeWidestScope } from './narrow.ts';
import { suiteFor, type Passed, type RecipeFailure, type RecipeSearch } from './search.ts';

const MAX_STAND_INS_SHOWN = 20;

export interface ProposedRecipe extends Trial {
  /** Set if a model wrote the recipe. */
  installation?: Installation;
}

interface WorkingImage {
  cause: null;
  image: TaskImage;
  /** The run that showed that its tests work. */
  run: Run;
  log: string;
}

/** Builds a recipe, checks that its tests run, and stores the outcome. A stored failure is not tried again. */
export async function proveRecipe(
  search: RecipeSearch,
  ecosystem: Ecosystem,
  trial: ProposedRecipe,
): Promise<{ image: TaskImage; passed: Passed } | RecipeFailure> {
  const { ctx, project } = search;
  const { db, candidate, config } = ctx;
  const { recipe, origin, repairs, installation, flags } = trial;
  // `resume --config` can change the recipes and the limits within one attempt.
  const { giveUpAfter: _giveUpAfter, ...buildLimits } = config.environment;
  const limits = hashOfData([buildLimits, config.tests]);
  const earlier = await listBuilds(db, candidate);
  const stored = earlier.find((each) => each.limits === limits && hashOfData(each.recipe) === hashOfData(recipe));
  if (stored?.cause) return { ...stored, cause: stored.cause };
  const number = stored?.rung ?? earlier.length + 1;

  ctx.live?.useRecipe(`recipe ${number} (${origin})`);
  const started = Date.now();
  const layers = taskLayers(ctx, recipe);
  const tags = layers.map(({ tag }) => tag);
  const known = await findFailedLayer(db, candidate, tags, limits);
  const result = known?.cause ? { ...known, cause: known.cause } : await buildAndRun(search, ecosystem, trial);
  await saveBuild(db, {
    candidateId: candidate.id,
    attempt: candidate.attempt,
    rung: number,
    origin,
    recipe,
    repairs,
    installation,
    layer: dependencyLayerOf(layers),
    limits,
    durationMs: Date.now() - started,
    cause: result.cause,
    suggestions: result.cause ? result.suggestions : [],
    failedLayer: result.cause ? result.failedLayer : null,
    log: result.log,
  });
  if (result.cause) return result;

  const { image, run } = result;
  const { tag, architecture } = image;
  const scope = withUnreached(run.scope, ecosystem, project, recipe);
  const standIns = ecosystem.standInsIn?.(await storedLockfiles(ctx, recipe, 'dependencies')) ?? [];
  const hasStandIns = standIns.length > 0 || repairs.some((name) => STAND_IN_REPAIR.test(name));
  const evidence = [
    ...recipe.evidence.map(({ choice, value, source }) => `${choice}: ${value} (${source})`),
    ...standIns.slice(0, MAX_STAND_INS_SHOWN),
    `image ${tag} (${architecture}), from recipe ${number} (${origin})`,
    `scope: ${describeScope(scope)}`,
    `${run.state} state: ${summaryOf(run.result)}`,
  ];
  const allFlags: Trial['flags'] = hasStandIns ? [...flags, 'stand-in-dependencies'] : flags;
  const environment = { recipe, image: tag, architecture, scope, flags: allFlags };
  return { image, passed: { outcome: 'passed', environment, evidence } };
}

async function buildAndRun(
  search: RecipeSearch,
  ecosystem: Ecosystem,
  { recipe, contents }: Trial,
): Promise<WorkingImage | RecipeFailure> {
  const { ctx } = search;
  await saveBlobs(ctx.db, contents);
  const built = await buildTaskImage(ctx, recipe);
  if ('failed' in built) {
    const diagnosis = await diagnoseBuild(ctx, ecosystem, recipe, built.failed);
    return { ...diagnosis, failedLayer: built.failed.layer.tag, log: built.log };
  }

  const { image, log } = built;
  const { fault, run } = await probeWidestScope(search, { recipe, image }, await suiteFor(search, ecosystem));
  if (!fault) return { cause: null, image, run, log };
  const failure = { failedLayer: null, log: `${log}== tests in the ${run.state} state\n${run.log}` };
  const leftOut =
    fault === 'tests-not-run' ? await leftOutAndNeeded(search, ecosystem, { recipe, image }, run.log) : [];
  if (leftOut.length === 0) return { ...(await diagnoseTests(ctx, ecosystem, recipe, run.log, fault)), ...failure };
  const why = `== the touched tests import ${abridged(leftOut)}, which the install had to leave out\n`;
  return { ...failure, cause: 'package-left-out', suggestions: [], log: failure.log + why };
}
