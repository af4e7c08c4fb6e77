import type { Ecosystem, NoPlan } from '../../../ecosystems/ecosystem.ts';
import { searchRecipes, type Start, type Trial } from '../../../ecosystems/shared/recipe-search.ts';
import { describeCopies, findCopies } from './copies.ts';
import { proveRecipe, type ProposedRecipe } from './prove-recipe.ts';
import type { FailedTrial, Passed, RecipeFailure, RecipeSearch } from './search.ts';

/** Tries one recipe. A failure is also added to the search's list. */
export async function runTrial(
  search: RecipeSearch,
  ecosystem: Ecosystem,
  trial: ProposedRecipe,
): Promise<Passed | FailedTrial> {
  const result = await proveWithoutCopies(search, ecosystem, trial);
  if ('outcome' in result) return result;
  const failure = { ...result, origin: trial.origin };
  search.failures.push(failure);
  return failure;
}

/**
 * Tries the recipes of a search until one works. `interrupt` sees each result first, and may end the search with a
 * result of its own. Returns a `NoPlan` if there was not even a first recipe.
 */
export async function runTrials(
  search: RecipeSearch,
  ecosystem: Ecosystem,
  start: Start,
  interrupt?: (trial: Trial, result: Passed | FailedTrial) => Promise<Passed | undefined>,
): Promise<Passed | NoPlan | undefined> {
  const trials = searchRecipes(ecosystem, search.project, start);
  let step = await trials.next();
  while (!step.done) {
    const result = await runTrial(search, ecosystem, step.value);
    const other = await interrupt?.(step.value, result);
    if (other) return other;
    if ('outcome' in result) return result;
    step = await trials.next(result);
  }
  return step.value;
}

/** If a working image holds the fix or a later release, one more layer takes that out, and the tests run again. */
async function proveWithoutCopies(
  search: RecipeSearch,
  ecosystem: Ecosystem,
  trial: ProposedRecipe,
): Promise<Passed | RecipeFailure> {
  const { ctx, project } = search;
  const first = await proveRecipe(search, ecosystem, trial);
  if (!('image' in first)) return first;
  const copies = await findCopies(ctx, { recipe: trial.recipe, image: first.image }, project);
  if (copies.length === 0) return first.passed;

  const evidence = copies.map(({ path, own }) => ({
    choice: own ? 'replaced by the base' : 'removed',
    value: path,
    source: 'it is a later release, or has the fix',
  }));
  const recipe = { ...trial.recipe, replacedCopies: copies, evidence: [...trial.recipe.evidence, ...evidence] };
  const origin = `${trial.origin}, without later releases`;
  const second = await proveRecipe(search, ecosystem, { ...trial, recipe, origin });
  if (!('image' in second)) return holdsAnswer(`${describeCopies(copies)}, and its tests do not run without that`);
  const remaining = await findCopies(ctx, { recipe, image: second.image }, project);
  return remaining.length === 0 ? second.passed : holdsAnswer(describeCopies(remaining));
}

function holdsAnswer(log: string): RecipeFailure {
  return { cause: 'image-holds-answer', suggestions: [], failedLayer: null, log };
}
