import { abridged } from '../../../core/util/text.ts';
import type { Ecosystem, Project } from '../../../ecosystems/ecosystem.ts';
import { describeCopies, findCopies } from './copies.ts';
import { proveRecipe, type ProposedRecipe } from './prove-recipe.ts';
import type { FailedTrial, Passed, RecipeFailure, RecipeSearch } from './search.ts';

/** Tries one recipe. A failure is also added to the search's list. */
export async function runTrial(
  search: RecipeSearch,
  ecosystem: Ecosystem,
  trial: ProposedRecipe,
): Promise<Passed | FailedTrial> {
  const result = await proveWithoutCopies(search, ecosystem, withMissingFiles(trial, search.project));
  if ('outcome' in result) return result;
  const failure = { ...result, origin: trial.origin };
  search.failures.push(failure);
  return failure;
}

export function withMissingFiles(trial: ProposedRecipe, { missingFiles = [] }: Project): ProposedRecipe {
  if (missingFiles.length === 0) return trial;
  const { recipe, flags } = trial;
  const evidence = { choice: 'left out', value: abridged(missingFiles), source: 'the git copy lacks them' };
  return {
    ...trial,
    recipe: { ...recipe, missingFiles: [...missingFiles], evidence: [...recipe.evidence, evidence] },
    flags: [...flags, 'files-missing'],
  };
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
