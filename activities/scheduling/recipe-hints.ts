import type { RecipeHint } from '../../core/image/recipe-hint.ts';
import type { Database } from '../../prisma/store/database.ts';
import type { ReadyCandidate } from '../../prisma/store/ready-candidates.ts';
import { findNearestBuilt, saveRecipeHints } from '../../prisma/store/recipe-hints.ts';

/** Further apart than this, one commit says little about another. */
const NEAREST_WITHIN_DAYS = 365;

/** They are stored for a whole batch before any of it runs, so that no hint depends on who finishes first. */
export async function assignRecipeHints(db: Database, batch: readonly ReadyCandidate[]): Promise<void> {
  const hints = batch.map(async (candidate) => ({ id: candidate.id, recipeHint: await hintFor(db, candidate) }));
  await saveRecipeHints(db, await Promise.all(hints));
}

async function hintFor(db: Database, candidate: ReadyCandidate): Promise<RecipeHint> {
  const nearest = await findNearestBuilt(db, candidate, NEAREST_WITHIN_DAYS);
  if (!nearest) return {};
  const { publicId, recipe, scope, repairs, installation } = nearest;
  const slow = scope.leftOut?.slow ?? [];
  // Where nothing else fitted, it may have been that commit's own tests that were slow.
  const maxUnits = scope.maxUnits === 0 ? undefined : scope.maxUnits;
  const measured = slow.length > 0 || maxUnits !== undefined ? { slow, maxUnits } : undefined;
  return { nearest: { id: publicId, ecosystem: recipe.ecosystem, repairs, measured, installation } };
}
