import type { RecipeHint } from '../../core/image/recipe-hint.ts';
import { Installation } from '../../core/models/installing.ts';
import type * as rows from '../generated/client.ts';
import { toEnvironment } from './candidates.ts';
import type { Database } from './database.ts';
import type { ReadyCandidate } from './ready-candidates.ts';

export async function saveRecipeHints(db: Database, hints: readonly { id: number; recipeHint: RecipeHint }[]) {
  await db.$transaction(hints.map(({ id, ...data }) => db.candidate.update({ where: { id }, data })));
}

/** Of the repository's candidates whose environment works, the one that was merged closest in time. */
export async function findNearestBuilt(
  db: Database,
  { id, repositoryId, mergedAt }: ReadyCandidate,
  withinDays: number,
) {
  if (!mergedAt) return undefined;
  const [nearest] = await db.$queryRaw<
    (rows.Environment & { publicId: string; repairs: string[]; installation: unknown })[]
  >`
    SELECT e.*, c."publicId", b."repairs", b."installation"
    FROM "Candidate" c
    JOIN "Environment" e ON e."candidateId" = c."id"
    JOIN "Build" b ON b."candidateId" = c."id" AND b."attempt" = c."attempt" AND b."cause" IS NULL,
    LATERAL abs(extract(epoch FROM c."mergedAt" - ${mergedAt}::timestamptz)) AS distance
    WHERE c."repositoryId" = ${repositoryId} AND c."id" <> ${id} AND distance <= ${withinDays * 86_400}
    ORDER BY distance, c."number", b."id" DESC LIMIT 1`;
  if (!nearest) return undefined;
  const installation = Installation.optional().parse(nearest.installation ?? undefined);
  return { ...toEnvironment(nearest), publicId: nearest.publicId, repairs: nearest.repairs, installation };
}
