import type { Cause } from '../../../core/domain/vocabulary.ts';
import { summaryOf } from '../../../core/grading/run-summary.ts';
import { describeScope } from '../../../core/grading/scope.ts';
import { scopeOf, type Suite } from '../../../core/grading/suite.ts';
import { dependencyLayerOf } from '../../../core/image/layers.ts';
import type { Installation } from '../../../core/models/installing.ts';
import { hashOfData } from '../../../core/util/hash.ts';
import type { Ecosystem, Project } from '../../../ecosystems/ecosystem.ts';
import type { Diagnosis, Trial } from '../../../ecosystems/shared/recipe-search.ts';
import { suiteOf, withUnreached } from '../../../ecosystems/shared/suite.ts';
import { findFailedLayer, listBuilds, saveBlobs, saveBuild } from '../../../prisma/store/attempts.ts';
import type { StageResult } from '../../../prisma/store/candidates.ts';
import type { ContainerContext } from '../../context.ts';
import { probe } from '../../verify/probe.ts';
import { describeCopies, findCopies } from './copies.ts';
import { diagnoseBuild, diagnoseTests } from './diagnosis.ts';
import { buildTaskImage, taskLayers, type TaskImage } from './images.ts';
import { runWidestScope } from './narrow.ts';

/** A recipe that did not work. With no failed layer, it built but ran no tests. */
export interface Miss extends Diagnosis {
  origin: string;
  failedLayer: string | null;
  log: string;
}

/** One candidate on its way up the ladder. */
export interface RecipeSearch {
  ctx: ContainerContext;
  project: Project;
  /** Undefined if no rule covers the project. */
  ecosystem: Ecosystem | undefined;
  /** Repairs that are known to be needed before anything is built. */
  repairs: string[];
  misses: Miss[];
}

export type Passed = Extract<StageResult, { outcome: 'passed' }>;
type Tried = Trial & { installation?: Installation };
type Failed = Omit<Miss, 'origin'>;

interface Proven {
  image: TaskImage;
  passed: Passed;
}

export function suiteAt({ ctx, project }: RecipeSearch, ecosystem: Ecosystem): Promise<Suite> {
  return suiteOf(ecosystem, project, ctx.config.tests.suiteBudgetSeconds);
}

/** The files and folders of the widest scope that will be tried. */
export async function widestScope(search: RecipeSearch, ecosystem: Ecosystem): Promise<string[] | null> {
  return scopeOf(await suiteAt(search, ecosystem)).only;
}

/** Builds a recipe and proves it, unless this attempt already has. A miss is added to the site's. */
export async function runTrial(search: RecipeSearch, ecosystem: Ecosystem, rung: Tried): Promise<Passed | Miss> {
  const built = await build(search, ecosystem, rung);
  const result = 'image' in built ? await withoutCopies(search, ecosystem, rung, built) : built;
  if ('outcome' in result) return result;
  const miss = { ...result, origin: rung.origin };
  search.misses.push(miss);
  return miss;
}

/** Where a working image holds the answer, a last layer takes that out, and the recipe must prove itself again. */
async function withoutCopies(
  search: RecipeSearch,
  ecosystem: Ecosystem,
  rung: Tried,
  first: Proven,
): Promise<Passed | Failed> {
  const copies = await findCopies(search.ctx, { recipe: rung.recipe, image: first.image }, search.project);
  if (copies.length === 0) return first.passed;
  const replaced = copies.map(({ path, own }) => ({
    choice: own ? 'replaced by the base' : 'removed',
    value: path,
    source: 'it is a later release, or has the fix',
  }));
  const recipe = { ...rung.recipe, replacedCopies: copies, evidence: [...rung.recipe.evidence, ...replaced] };
  const second = await build(search, ecosystem, { ...rung, recipe, origin: `${rung.origin}, without later releases` });
  const left =
    'image' in second ? await findCopies(search.ctx, { recipe, image: second.image }, search.project) : copies;
  if ('image' in second && left.length === 0) return second.passed;
  const why = 'image' in second ? '' : ', and its tests do not run without that';
  return { cause: 'image-holds-answer', suggestions: [], failedLayer: null, log: `${describeCopies(left)}${why}` };
}

async function build(search: RecipeSearch, ecosystem: Ecosystem, rung: Tried): Promise<Proven | Failed> {
  const { ctx } = search;
  const { db, candidate } = ctx;
  const { recipe, origin, repairs, installation } = rung;
  // `resume --config` can change the recipes and the limits within one attempt.
  const { giveUpAfter: _giveUpAfter, ...buildLimits } = ctx.config.environment;
  const limits = hashOfData([buildLimits, ctx.config.tests]);
  const earlier = await listBuilds(db, candidate);
  const stored = earlier.find((each) => each.limits === limits && hashOfData(each.recipe) === hashOfData(recipe));
  if (stored?.cause) return { ...stored, cause: stored.cause };
  const number = stored?.rung ?? earlier.length + 1;

  const started = Date.now();
  const layers = taskLayers(ctx, recipe);
  async function record<T extends Omit<Miss, 'cause' | 'origin'> & { cause: Cause | null }>(outcome: T): Promise<T> {
    const { cause, suggestions, failedLayer, log } = outcome;
    const layer = dependencyLayerOf(layers);
    const key = { candidateId: candidate.id, attempt: candidate.attempt, rung: number };
    const tried = { origin, recipe, repairs, installation, layer, limits, durationMs: Date.now() - started };
    await saveBuild(db, { ...key, ...tried, cause, suggestions, failedLayer, log });
    return outcome;
  }

  const known = await findFailedLayer(
    db,
    candidate,
    layers.map(({ tag }) => tag),
    limits,
  );
  if (known?.cause) return record({ ...known, cause: known.cause });

  await saveBlobs(db, rung.contents);
  const built = await buildTaskImage(ctx, recipe);
  if ('failed' in built) {
    const diagnosis = await diagnoseBuild(ctx, ecosystem, recipe, built.failed);
    return record({ ...diagnosis, failedLayer: built.failed.layer.tag, log: built.log });
  }

  const fix = await runWidestScope(ctx, { recipe, image: built.image }, await suiteAt(search, ecosystem));
  const { fault, run } = await probe(ctx, recipe, built.image, fix);
  if (fault) {
    const diagnosis = await diagnoseTests(ctx, ecosystem, recipe, run.log, fault);
    return record({
      ...diagnosis,
      failedLayer: null,
      log: `${built.log}== tests in the ${run.state} state\n${run.log}`,
    });
  }
  await record({ cause: null, suggestions: [], failedLayer: null, log: built.log });
  const { tag: image, architecture } = built.image;
  const scope = withUnreached(run.scope, ecosystem, search.project, recipe);
  const passed: Passed = {
    outcome: 'passed',
    environment: { recipe, image, architecture, scope, flags: rung.flags },
    evidence: [
      ...recipe.evidence.map(({ choice, value, source }) => `${choice}: ${value} (${source})`),
      `image ${image} (${architecture}), from recipe ${number} (${origin})`,
      `scope: ${describeScope(scope)}`,
      `${run.state} state: ${summaryOf(run.result)}`,
    ],
  };
  return { image: built.image, passed };
}
