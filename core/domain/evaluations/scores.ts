import { groupBy } from '../../util/groups.ts';
import type { EvaluatedTask } from './evaluation.ts';

export interface Score {
  /** `all` for every language together. */
  language: string;
  /** Those with a graded or an absent attempt. An attempt that errored is our fault, and counts neither way. */
  tasks: number;
  /** The fewest such attempts that any task has, in any language. */
  k: number;
  passAt1: number;
  /** Of `passAt1`, over tasks. Null for a single task. */
  standardError: number | null;
  /** The chance that one of k attempts resolves a task, and that all of them do. */
  passAtK: number;
  allK: number;
}

/** A task with one model's attempts. An attempt that is `absent` is unresolved. */
export type ScoredTask = EvaluatedTask & { absent?: number };

interface Tally {
  task: ScoredTask;
  graded: number;
  resolved: number;
}

function talliesOf(tasks: readonly ScoredTask[]): Tally[] {
  return tasks
    .map((task) => ({
      task,
      graded: task.attempts.filter(({ grade }) => grade).length + (task.absent ?? 0),
      resolved: task.attempts.filter(({ outcome }) => outcome === 'resolved').length,
    }))
    .filter(({ graded }) => graded > 0);
}

/** One model's, overall first and then by language. */
export function scoresOf(tasks: readonly ScoredTask[]): Score[] {
  return scoresBy(tasks, 'language').map(({ name, ...score }) => ({ language: name, ...score }));
}

export type GroupScore = { name: string } & Omit<Score, 'language'>;

/** The first is named `all`. */
export function scoresBy(tasks: readonly ScoredTask[], grouping: 'language' | 'origin'): GroupScore[] {
  const tallies = talliesOf(tasks);
  if (tallies.length === 0) return [];
  const k = tallies.reduce((least, { graded }) => Math.min(least, graded), Infinity);
  const groups = [...groupBy(tallies, ({ task }) => task[grouping])].sort(([a], [b]) => (a < b ? -1 : 1));
  return [['all', tallies] as const, ...groups].map(([name, own]) => ({ name, ...scoreOf(own, k) }));
}

const rateOf = ({ resolved, graded }: Tally) => resolved / graded;

function meanOf(values: readonly number[]): { mean: number; standardError: number | null } {
  const n = values.length;
  const mean = values.reduce((sum, value) => sum + value, 0) / n;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / n;
  return { mean, standardError: n > 1 ? Math.sqrt(variance / (n - 1)) : null };
}

/**
 * How much higher the second's pass@1 is, on the tasks for which both have a score. It is paired, as hard tasks are hard
 * for both, so its error is smaller than their own errors suggest. Undefined if they share no task.
 */
export function compareScores(first: readonly ScoredTask[], second: readonly ScoredTask[]) {
  const firsts = new Map(talliesOf(first).map((tally) => [tally.task.id, tally]));
  const pairs = talliesOf(second).flatMap((b) => {
    const a = firsts.get(b.task.id);
    return a ? { first: a.task, second: b.task, difference: rateOf(b) - rateOf(a) } : [];
  });
  if (pairs.length === 0) return undefined;
  const { mean: difference, standardError } = meanOf(pairs.map((pair) => pair.difference));
  return { difference, standardError, pairs };
}

function scoreOf(tallies: readonly Tally[], k: number): Omit<Score, 'language'> {
  const mean = (valueOf: (tally: Tally) => number) => meanOf(tallies.map(valueOf)).mean;
  const { mean: passAt1, standardError } = meanOf(tallies.map(rateOf));
  return {
    tasks: tallies.length,
    k,
    passAt1,
    standardError,
    passAtK: mean(({ resolved, graded }) => 1 - chanceThatAllAreAmong(graded - resolved, graded, k)),
    allK: mean(({ resolved, graded }) => chanceThatAllAreAmong(resolved, graded, k)),
  };
}

/** The chance that k drawn from `all` without replacement are all among `some`: C(some, k) / C(all, k). */
function chanceThatAllAreAmong(some: number, all: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, some - drawn) / (all - drawn);
  return chance;
}
