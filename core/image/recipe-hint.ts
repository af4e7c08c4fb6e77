import { z } from 'zod';
import { Installation } from '../models/installing.ts';

/**
 * What a candidate takes from the nearest commit whose environment worked. The recipe itself holds that commit's
 * manifests, which may be later ones, so only its repairs, a model's changes and the measured speed of its suite carry over.
 */
export const RecipeHint = z.object({
  nearest: z
    .object({
      id: z.string(),
      ecosystem: z.string(),
      repairs: z.array(z.string()),
      measured: z.object({ slow: z.array(z.string()), maxUnits: z.number().optional() }).optional(),
      installation: Installation.optional(),
    })
    .optional(),
});
export type RecipeHint = z.infer<typeof RecipeHint>;
