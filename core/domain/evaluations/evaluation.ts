import { z } from 'zod';
import type { Grade } from '../../grading/grade.ts';
import type { Trajectory } from '../evolution/scores.ts';

export type PredictionOutcome = 'pending' | 'resolved' | 'unresolved' | 'not-applied' | 'errored';

/** The tasks for which a file of this model has no row, each once for every attempt that it misses. */
const Absence = z.object({ model: z.string().nullable(), ids: z.array(z.string()) });
export type Absence = z.infer<typeof Absence>;

/** What was found in the predictions files, beyond the patches to grade. The lists hold ids. */
export const Intake = z.object({
  sources: z.array(z.string()),
  /** Rows for no accepted task of the collection. */
  unknown: z.array(z.string()),
  /** Rows for tasks that a filter left out. */
  filteredOut: z.array(z.string()),
  /** Further rows of one model for a task in one file. They are graded as further attempts. */
  duplicates: z.array(z.string()),
  /** Rows with no patch. They are graded like any other. */
  emptyPatches: z.array(z.string()),
  /** Tasks with no row. */
  missing: z.array(z.string()),
  /** One for each model. */
  absent: z.array(Absence).optional(),
});
export type Intake = z.infer<typeof Intake>;

export interface Attempt {
  attempt: number;
  model: string | null;
  outcome: PredictionOutcome;
  grade: Grade | null;
  /** A fault's name and message, or how a model's work ended. */
  reason: string | null;
  detail: string | null;
  /** For a pair: its rounds so far. */
  trajectory?: Trajectory;
}

export interface EvaluatedTask {
  id: string;
  language: string;
  origin: string;
  /** It has been reopened or taken back since the evaluation began, so its results are for an earlier form of it. */
  isOutdated?: boolean;
  /** Empty for a task with no prediction. */
  attempts: Attempt[];
}

/** A task's outcome is that of its best attempt, unless an attempt that could be better has no result yet. */
const BEST_FIRST: PredictionOutcome[] = ['resolved', 'pending', 'errored', 'unresolved', 'not-applied'];

export function outcomeOf({ attempts }: EvaluatedTask): PredictionOutcome {
  return BEST_FIRST.find((outcome) => attempts.some((attempt) => attempt.outcome === outcome)) ?? 'pending';
}
