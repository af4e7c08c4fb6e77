import { z } from 'zod';
import type { Course } from './evolution/scores.ts';
import { Ending, notPassed, type RunResult } from './grading.ts';

export type PredictionOutcome = 'pending' | 'resolved' | 'unresolved' | 'not-applied' | 'errored';

const ListResult = z.object({ passed: z.number(), failed: z.array(z.string()) });

/** What one run says of a prediction. A listed test that was skipped or absent has failed. */
export const Grade = z.object({
  outcome: z.enum(['resolved', 'unresolved', 'not-applied']),
  ending: Ending,
  buildFailed: z.boolean(),
  failToPass: ListResult,
  passToPass: ListResult,
  /** Pass-to-pass tests that passed only when they were run again. */
  flaky: z.array(z.string()).default([]),
});
export type Grade = z.infer<typeof Grade>;

export function gradeOf(result: RunResult, listed: Record<'failToPass' | 'passToPass', string[]>): Grade {
  const { ending, buildFailed, flaky = [] } = result;
  const check = (ids: string[]) => {
    const failed = notPassed(result, ids);
    return { passed: ids.length - failed.length, failed: ending === 'not-applied' ? [] : failed };
  };
  const [failToPass, passToPass] = [check(listed.failToPass), check(listed.passToPass)];
  const allPassed = failToPass.failed.length + passToPass.failed.length === 0;
  const outcome = ending === 'not-applied' ? ending : allPassed ? 'resolved' : 'unresolved';
  return { outcome, ending, buildFailed, failToPass, passToPass, flaky };
}

/** What came in beside the predictions that were graded. Each is a list of ids. */
export const Intake = z.object({
  sources: z.array(z.string()),
  /** Rows for no accepted task of the collection. */
  unknown: z.array(z.string()),
  /** Rows for tasks that a filter left out. */
  filteredOut: z.array(z.string()),
  /** Further rows for a task in one file. They are graded as further attempts. */
  duplicates: z.array(z.string()),
  /** Rows with no patch. They are graded like any other. */
  emptyPatches: z.array(z.string()),
  /** Tasks with no row. */
  missing: z.array(z.string()),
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
  course?: Course;
}

export interface EvaluatedTask {
  id: string;
  language: string;
  attempts: Attempt[];
}

/** A task with several attempts stands as its best one, unless one that could be better has no result. */
const BEST_FIRST: PredictionOutcome[] = ['resolved', 'pending', 'errored', 'unresolved', 'not-applied'];

export function outcomeOf({ attempts }: EvaluatedTask): PredictionOutcome {
  return BEST_FIRST.find((outcome) => attempts.some((attempt) => attempt.outcome === outcome)) ?? 'pending';
}
