import { z } from 'zod';
import { factsOf, TaskFacts } from '../facts.ts';
import { ModelLabels } from '../models/labels.ts';
import { difficultyOf, Scores, whyDropped } from '../review/questionnaire.ts';
import type { Task } from '../task.ts';

/** What every format adds to the fields that its own harness reads. */
export const OwnFields = z.object({
  language: z.string(),
  license: z.string().nullable(),
  statement_source: z.string(),
  signal: z.string().nullable(),
  flags: z.array(z.string()),
  merged_at: z.string().nullable(),
  accepted_at: z.string(),
  architecture: z.string(),
  facts: TaskFacts,
  difficulty: z.string().nullable(),
  review: Scores.extend({ outcome: z.string(), reason: z.string().nullable() }).nullable(),
  model_labels: ModelLabels.nullish(),
});

export function ownFields(task: Task): z.infer<typeof OwnFields> {
  const { review } = task;
  const reason = review && whyDropped(review);
  return {
    language: task.language,
    license: task.license,
    statement_source: task.change.statementSource,
    signal: task.signal,
    flags: task.flags,
    merged_at: task.pull.mergedAt,
    accepted_at: task.acceptedAt,
    architecture: task.architecture,
    facts: factsOf(task),
    difficulty: review && difficultyOf(review),
    review: review && { ...review, outcome: reason ? 'rejected' : 'accepted', reason },
    ...(task.modelLabels && { model_labels: task.modelLabels }),
  };
}
