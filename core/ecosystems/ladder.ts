import type { RecipeOverride } from '../config.ts';
import type { Recipe } from '../recipe.ts';
import type { Cause } from '../vocabulary.ts';
import type { Ecosystem, NoPlan, Plan, Project } from './ecosystem.ts';

const MAX_RUNGS = 7;

export interface Rung extends Plan {
  /** Counted from 1. */
  number: number;
  origin: string;
}

/**
 * Yields recipes to try, and is sent the cause of each one's failure. Repairs add up, and one that would change
 * nothing is passed over. Returns a `NoPlan` if there is not even a first recipe.
 */
export async function* climb(
  ecosystem: Ecosystem,
  project: Project,
  override: RecipeOverride | undefined,
): AsyncGenerator<Rung, NoPlan | undefined, Cause> {
  async function derive(repairs: string[]): Promise<Plan | NoPlan> {
    const plan = await ecosystem.derive(project, repairs, override ?? {});
    return 'recipe' in plan && override ? { ...plan, recipe: overridden(plan.recipe, override) } : plan;
  }

  const first = await derive([]);
  if (!('recipe' in first)) return first;
  const tried = new Set([substanceOf(first.recipe)]);
  const repairs: string[] = [];

  async function repair(cause: Cause): Promise<Rung | undefined> {
    for (const name of ecosystem.repairs[cause]?.filter((each) => !repairs.includes(each)) ?? []) {
      const plan = await derive([...repairs, name]);
      if (!('recipe' in plan) || tried.has(substanceOf(plan.recipe))) continue;
      repairs.push(name);
      tried.add(substanceOf(plan.recipe));
      return { ...plan, number: tried.size, origin: `repair ${name}, after ${cause}` };
    }
    return undefined;
  }

  let rung: Rung | undefined = { ...first, number: 1, origin: override ? 'override' : 'derived' };
  while (rung) {
    const cause: Cause = yield rung;
    rung = tried.size < MAX_RUNGS ? await repair(cause) : undefined;
  }
  return undefined;
}

function substanceOf(recipe: Recipe): string {
  return JSON.stringify({ ...recipe, evidence: [] });
}

function overridden(recipe: Recipe, override: RecipeOverride): Recipe {
  const { repo: _repo, ...parts } = override;
  const { systemPackages = [], env, install = recipe.dependencies.install, build = recipe.build } = parts;
  return {
    ...recipe,
    systemPackages: [...new Set([...recipe.systemPackages, ...systemPackages])],
    env: { ...recipe.env, ...env },
    dependencies: { ...recipe.dependencies, install },
    build,
    evidence: [...recipe.evidence, { choice: 'override', value: Object.keys(parts).join(', '), source: 'config file' }],
  };
}
