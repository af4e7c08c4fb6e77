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
    if (!('recipe' in plan) || tried.has(substanceOf(plan.recipe))) return undefined;
    tried.add(substanceOf(plan.recipe));
    return { ...plan, origin, repairs };
  }

  // What one log names belongs together; the repairs for a cause are alternatives.
  async function choicesFor({ cause, suggestions }: Diagnosis): Promise<string[][]> {
    if (cause === 'new-tests-skipped') return repairsForSkips(ecosystem, project, suggestions);
    return [suggestions, ...(ecosystem.repairs[cause] ?? []).map((name) => [name])];
  }

  async function repaired({ repairs }: Trial, cause: Cause, choices: string[][]): Promise<Trial | undefined> {
    for (const names of choices.map((choice) => choice.filter((name) => !repairs.includes(name)))) {
      const rung = await untried([...repairs, ...names], `repair ${abridged(names)}, after ${cause}`);
      if (rung) return rung;
    }
    return undefined;
  }

  const first = await derive(known);
  if (!('recipe' in first)) return first;
  const starts: [repairs: string[], origin: string][] = [[known, override ? 'override' : 'derived']];
  if (nearest?.ecosystem === ecosystem.name && nearest.repairs.some((name) => !known.includes(name))) {
    const borrowed = unique([...known, ...nearest.repairs]);
    starts.splice(override ? 1 : 0, 0, [borrowed, `as for the nearest commit, ${nearest.id}`]);
  }

  // Repairs build on the repository's own recipe, as the neighbour's may be what is wrong.
  let last: [Trial, Diagnosis] | undefined;
  for (const [repairs, origin] of starts) {
    const rung = await untried(repairs, origin);
    if (!rung) continue;
    const diagnosis: Diagnosis = yield rung;
    if (!last || repairs === known) last = [rung, diagnosis];
  }
  // Once only skips are left, a repair that breaks something else is given up, unless its log names the cure.
  let sound: typeof last;
  while (last && tried.size < MAX_TRIALS) {
    const [failed, { cause, suggestions }]: [Trial, Diagnosis] = last;
    if (cause === 'new-tests-skipped') sound = last;
    const [from, diagnosis]: [Trial, Diagnosis] = sound ?? last;
    const cured: Trial | undefined = from === failed ? undefined : await repaired(failed, cause, [suggestions]);
    const rung: Trial | undefined = cured ?? (await repaired(from, diagnosis.cause, await choicesFor(diagnosis)));
    last = rung && [rung, yield rung];
  }
  return undefined;
}

/** Changes to a derived recipe, and whose they are. */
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

function substanceOf(recipe: Recipe): string {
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
  // The staged manifests may be the fix's, so they go whoever wrote the steps.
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
      tests,
      ...(parts.tests && { testedPackages: undefined, doctestsLeftOut: undefined }),
      evidence: [...recipe.evidence, evidence],
    },
  };
}
