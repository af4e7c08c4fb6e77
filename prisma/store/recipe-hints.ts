import { NEAREST_WITHIN_DAYS, type RecipeHint } from '../../core/image/recipe-hint.ts';
import { Installation } from '../../core/models/installing.ts';
import type * as rows from '../generated/client.ts';
import { toEnvironment } from './candidates.ts';
import type { Database } from './database.ts';

type Newcomer = Pick<rows.Candidate, 'id' | 'repositoryId' | 'mergedAt'>;

/** Stored for a whole wave before any of it runs, so that no lead depends on who finishes first. */
export async function assignRecipeHints(db: Database, wave: readonly Newcomer[]): Promise<void> {
  const hints = await Promise.all(wave.map((candidate) => recipeHintFor(db, candidate)));
  await db.$transaction(
    wave.map(({ id }, i) => db.candidate.update({ where: { id }, data: { recipeHint: hints[i] } })),
  );
}

async function recipeHintFor(db: Database, { id, repositoryId, mergedAt }: Newcomer): Promise<RecipeHint> {
  if (!mergedAt) return {};
  const [nearest] = await db.$queryRaw<
    (rows.Environment & { publicId: string; repairs: string[]; installation: unknown })[]
  >`
    SELECT e.*, c."publicId", b."repairs", b."installation"
    FROM "Candidate" c
    JOIN "Environment" e ON e."candidateId" = c."id"
    JOIN "Build" b ON b."candidateId" = c."id" AND b."attempt" = c."attempt" AND b."cause" IS NULL,
    LATERAL abs(extract(epoch FROM c."mergedAt" - ${mergedAt}::timestamptz)) AS distance
    WHERE c."repositoryId" = ${repositoryId} AND c."id" <> ${id} AND distance <= ${NEAREST_WITHIN_DAYS * 86_400}
    ORDER BY distance, c."number", b."id" DESC LIMIT 1`;
  if (!nearest) return {};
  const { recipe, scope } = toEnvironment(nearest);
  const { publicId, repairs } = nearest;
  const installation = Installation.optional().parse(nearest.installation ?? undefined);
  const slow = scope.leftOut?.slow ?? [];
  // Where nothing else fitted, it may have been that commit's own tests that were slow.
  const maxUnits = scope.maxUnits === 0 ? undefined : scope.maxUnits;
  const measured = slow.length > 0 || maxUnits !== undefined ? { slow, maxUnits } : undefined;
  return { nearest: { id: publicId, ecosystem: recipe.ecosystem, repairs, measured, installation } };
}
