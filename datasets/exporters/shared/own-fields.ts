import { z } from 'zod';
import { difficultyOf, Scores, whyDropped } from '../../../core/domain/review/questionnaire.ts';
import { factsOf, TaskFacts } from '../../../core/domain/tasks/facts.ts';
import { textWithoutFix } from '../../../core/domain/tasks/giveaways/index.ts';
import type { Task } from '../../../core/domain/tasks/task.ts';
import { ModelLabels } from '../../../core/models/labels.ts';

const Paths = z.array(z.string());

/** What every format adds to the fields that its own harness reads. */
export const OwnFields = z.object({
  language: z.string(),
  license: z.string().nullable(),
  origin: z.string(),
  /** The repository's own commit that it was made from. */
  origin_commit: z.string().nullable(),
  statement_source: z.string(),
  signal: z.string().nullable(),
  flags: z.array(z.string()),
  merged_at: z.string().nullable(),
  accepted_at: z.string(),
  architecture: z.string(),
  /** Which test files run. A null `only` is all but those that are named as left out. */
  test_scope: z.object({
    level: z.string(),
    only: Paths.nullable(),
    slow: Paths,
    distant: Paths,
    other_packages: Paths,
  }),
  facts: TaskFacts,
  difficulty: z.string().nullable(),
  review: Scores.extend({ outcome: z.string(), reason: z.string().nullable() }).nullable(),
  model_labels: ModelLabels.nullish(),
});

export function ownFields(task: Task): z.infer<typeof OwnFields> {
  const { review, scope } = task;
  const { slow = [], distant = [], otherPackages = [] } = scope.leftOut ?? {};
  const reason = review && whyDropped(review);
  return {
    language: task.language,
    license: task.license,
    origin: task.origin,
    origin_commit: task.pull.mergeCommit ?? task.pull.headCommit,
    statement_source: task.change.statementSource,
    signal: task.signal,
    flags: task.flags,
    merged_at: task.pull.mergedAt && timeText(task.pull.mergedAt),
    accepted_at: task.acceptedAt,
    architecture: task.architecture,
    test_scope: { level: scope.level, only: scope.only, slow, distant, other_packages: otherPackages },
    facts: factsOf(task),
    difficulty: review && difficultyOf(review),
    review: review && { ...review, outcome: reason ? 'rejected' : 'accepted', reason },
    ...(task.modelLabels && { model_labels: task.modelLabels }),
  };
}

/** The title and body of its pull request or commit, less the fix. A synthetic bug has only its statement. */
export function descriptionOf(task: Task): string {
  const { pull, change } = task;
  return pull.bug ? change.statement : textWithoutFix(`${pull.title}\n${pull.body}`, change, task);
}

/** Null for a task that is made from no pull request. */
export function pullNumberOf({ origin, pull }: Task): number | null {
  return origin === 'issue' || origin === 'pull' ? pull.number : null;
}

/** With milliseconds. Hugging Face's JSON loader would spell a time that has none in its own way, and drop its zone. */
export function timeText(time: string): string {
  return Number.isNaN(Date.parse(time)) ? time : new Date(time).toISOString();
}
