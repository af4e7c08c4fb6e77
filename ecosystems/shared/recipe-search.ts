import type { RecipeOverride, RecipeParts } from '../../core/domain/collections/config.ts';
import type { Cause } from '../../core/domain/vocabulary.ts';
import type { Recipe } from '../../core/image/recipe.ts';
import type { RecipeHint } from '../../core/image/recipe-hint.ts';
import { abridged, unique } from '../../core/util/text.ts';
import { isUnder } from '../../core/util/tree.ts';
import { namedBy, type Ecosystem, type NoPlan, type Plan, type Project } from '../ecosystem.ts';
import { STAGING, step } from './plan.ts';
import { repairsForSkips, withCiSetUp } from './skip-repairs.ts';

const MAX_TRIALS = 10;

export interface Trial extends Plan {
  origin: string;
  repairs: string[];
}

/** Why a recipe did not work, and the repairs that its log points to. */
export interface Diagnosis {
  cause: Cause;
  suggestions: string[];
}

interface FailedTrial {
  trial: Trial;
  diagnosis: Diagnosis;
}

export interface Start {
  override?: RecipeOverride;
  nearest?: RecipeHint['nearest'];
  only?: string[] | null;
  /** Repairs that are known to be needed before anything is built. */
  repairs?: string[];
}

/**
 * Yields recipes to try, and is sent the diagnosis of each one's failure. Repairs add up, and one that would change
 * nothing is passed over. Returns a `NoPlan` if there is not even a first recipe.
 */
export async function* searchRecipes(
  ecosystem: Ecosystem,
  project: Project,
  { override, nearest, only, repairs: known = [] }: Start = {},
): AsyncGenerator<Trial, NoPlan | undefined, Diagnosis> {
  const { repo: _repo, from: _from, to: _to, ...parts }: Partial<RecipeOverride> = override ?? {};
  const derive = (repairs: string[]) =>
    planWith(ecosystem, project, repairs, only, override && { parts, source: 'config file' });

  const tried = new Set<string>();
  async function untried(repairs: string[], origin: string): Promise<Trial | undefined> {
    const plan = await derive(repairs);
    if (!('recipe' in plan) || tried.has(keyOf(plan.recipe))) return undefined;
    tried.add(keyOf(plan.recipe));
    return { ...plan, origin, repairs };
  }

  // The repairs that a log suggests are applied together. Those listed for a cause are alternatives.
  async function choicesFor({ cause, suggestions }: Diagnosis): Promise<string[][]> {
    if (cause === 'new-tests-skipped') return repairsForSkips(ecosystem, project, suggestions);
    return [suggestions, ...(ecosystem.repairs[cause] ?? []).map((name) => [name])];
  }

  async function repaired({ repairs }: Trial, cause: Cause, choices: string[][]): Promise<Trial | undefined> {
    for (const names of choices.map((choice) => choice.filter((name) => !repairs.includes(name)))) {
      const trial = await untried([...repairs, ...names], `repair ${abridged(names)}, after ${cause}`);
      if (trial) return trial;
    }
    return undefined;
  }

  const first = await derive(known);
  if (!('recipe' in first)) return first;
  const starts = [{ repairs: known, origin: override ? 'override' : 'derived' }];
  if (nearest?.ecosystem === ecosystem.name && nearest.repairs.some((name) => !known.includes(name))) {
    const repairs = unique([...known, ...nearest.repairs]);
    starts.splice(override ? 1 : 0, 0, { repairs, origin: `as for the nearest commit, ${nearest.id}` });
  }

  // Repairs build on this commit's own recipe, since those borrowed from the nearest commit may be what is wrong.
  let last: FailedTrial | undefined;
  for (const { repairs, origin } of starts) {
    const trial = await untried(repairs, origin);
    if (!trial) continue;
    const diagnosis: Diagnosis = yield trial;
    if (!last || repairs === known) last = { trial, diagnosis };
  }
  // Once a recipe fails only because tests are skipped, the search goes back to it whenever a repair breaks something
  // else, unless the log of that failure suggests a fix.
  let onlySkips: FailedTrial | undefined;
  while (last && tried.size < MAX_TRIALS) {
    const { cause, suggestions }: Diagnosis = last.diagnosis;
    if (cause === 'new-tests-skipped') onlySkips = last;
    const from: FailedTrial = onlySkips ?? last;
    const suggested: Trial | undefined = from === last ? undefined : await repaired(last.trial, cause, [suggestions]);
    const trial: Trial | undefined =
      suggested ?? (await repaired(from.trial, from.diagnosis.cause, await choicesFor(from.diagnosis)));
    last = trial && { trial, diagnosis: yield trial };
  }
  return undefined;
}

/** Changes to a derived recipe, and where they came from. */
interface Changes {
  parts: RecipeParts;
  source: string;
}

export async function planWith(
  ecosystem: Ecosystem,
  project: Project,
  repairs: readonly string[],
  only: Start['only'],
  changes?: Changes,
): Promise<Plan | NoPlan> {
  const plan = await ecosystem.derive(project, repairs, { ...changes?.parts, only });
  if (!('recipe' in plan)) return plan;
  const repaired = await withCiSetUp(withSystemRepairs(plan, repairs), project, repairs);
  return overridden(withRepository(repaired, project), changes);
}

function keyOf(recipe: Recipe): string {
  return JSON.stringify({ ...recipe, evidence: [] });
}

/** Every ecosystem takes the repairs `install PACKAGE` and `leave-out PACKAGE`. */
function withSystemRepairs(plan: Plan, repairs: readonly string[]): Plan {
  const wanted = unique([...plan.recipe.systemPackages, ...namedBy(repairs, 'install')]);
  const systemPackages = wanted.filter((name) => !namedBy(repairs, 'leave-out').includes(name)).sort();
  return { ...plan, recipe: { ...plan.recipe, systemPackages } };
}

function withRepository(plan: Plan, { name, submodules: { present, missing } }: Project): Plan {
  const evidence = [
    ...present.map(({ path, commit }) => ({
      choice: 'submodule',
      value: `${path} at ${commit}`,
      source: '.gitmodules',
    })),
    ...missing.map((path) => ({ choice: 'submodule', value: `${path} is left empty`, source: 'it could not be had' })),
  ];
  return {
    ...plan,
    recipe: {
      ...plan.recipe,
      link: name.split('/')[1],
      ...(present.length > 0 && { submodules: present }),
      evidence: [...plan.recipe.evidence, ...evidence],
    },
    flags: missing.length > 0 ? [...plan.flags, 'submodule-missing'] : plan.flags,
  };
}

function overridden(plan: Plan, changes: Changes | undefined): Plan {
  if (!changes) return plan;
  const { recipe } = plan;
  const { parts, source } = changes;
  const { systemPackages = [], env } = parts;
  // The staged manifests may come from the fix, so they are removed even after the user's own install steps.
  const isStaged = recipe.dependencies.files.some(({ path }) => isUnder(path, STAGING));
  const unstage = isStaged ? [step(`rm -rf ${STAGING}`)] : [];
  const install = parts.install ? [...parts.install, ...unstage] : recipe.dependencies.install;
  const { prepare = recipe.prepare, build = recipe.build, tests = recipe.tests } = parts;
  const evidence = { choice: 'override', value: Object.keys(parts).join(', '), source };
  return {
    ...plan,
    recipe: {
      ...recipe,
      systemPackages: unique([...recipe.systemPackages, ...systemPackages]),
      env: { ...recipe.env, ...env },
      // What was derived to compile may not be what the user installs.
      dependencies: { ...recipe.dependencies, install, ...(parts.install && { compile: undefined }) },
      prepare,
      build,
      ...(parts.services && { services: parts.services }),
      tests,
      ...(parts.tests && { testedPackages: undefined, doctestsLeftOut: undefined }),
      evidence: [...recipe.evidence, evidence],
    },
  };
}
