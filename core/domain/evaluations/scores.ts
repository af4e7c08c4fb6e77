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

interface Tally {
  language: string;
  graded: number;
  resolved: number;
}

/** One model's, overall first and then by language. An attempt that is `absent` is unresolved. */
export function scoresOf(tasks: readonly (EvaluatedTask & { absent?: number })[]): Score[] {
  const tallies = tasks
    .map(({ language, attempts, absent = 0 }) => ({
      language,
      graded: attempts.filter(({ grade }) => grade).length + absent,
      resolved: attempts.filter(({ outcome }) => outcome === 'resolved').length,
    }))
    .filter(({ graded }) => graded > 0);
  if (tallies.length === 0) return [];
  const k = tallies.reduce((least, { graded }) => Math.min(least, graded), Infinity);
  const languages = [...groupBy(tallies, ({ language }) => language)].sort(([a], [b]) => (a < b ? -1 : 1));
  return [['all', tallies] as const, ...languages].map(([language, own]) => ({ language, ...scoreOf(own, k) }));
}

function scoreOf(tallies: readonly Tally[], k: number): Omit<Score, 'language'> {
  const n = tallies.length;
  const mean = (valueOf: (tally: Tally) => number) => tallies.reduce((sum, tally) => sum + valueOf(tally), 0) / n;
  const rate = ({ resolved, graded }: Tally) => resolved / graded;
  const passAt1 = mean(rate);
  return {
    tasks: n,
    k,
    passAt1,
    standardError: n > 1 ? Math.sqrt(mean((tally) => (rate(tally) - passAt1) ** 2) / (n - 1)) : null,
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
