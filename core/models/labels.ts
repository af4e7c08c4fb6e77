import { z } from 'zod';

/** All that models said of a task or did to it, spelt as exports have it. A part is null where no model was involved. */
export const ModelLabels = z.object({
  labelled_by: z.literal('model'),
  statement: z
    .object({ model: z.string(), verdict: z.string(), codes: z.array(z.string()), hidden_passages: z.int() })
    .nullable(),
  recipe: z.object({ model: z.string() }).nullable(),
  review: z
    .object({
      solver: z.string().nullable(),
      judges: z.array(z.string()),
      repairer: z.string().nullable(),
      outcome: z.string(),
      reason: z.string().nullable(),
      revision: z.int(),
    })
    .nullable(),
  /** It resolved the task in every attempt. */
  easy_for: z.string().nullable(),
});
export type ModelLabels = z.infer<typeof ModelLabels>;

export function isStatementAltered(labels: ModelLabels | undefined): boolean {
  return Boolean(labels?.statement?.hidden_passages) || Boolean(labels?.review?.repairer);
}
