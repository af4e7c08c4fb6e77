// SWE-CI's scores for the rounds in which an agent takes a codebase from one commit towards a later one.

/** One round of the loop, counted in the task's listed tests. */
export interface RoundResult {
  /** None for a round whose run crashed. Its code is discarded. */
  passed: number;
  isDiscarded: boolean;
  /** Tests that passed before this round, and no longer do. */
  broken: string[];
}

export interface Course {
  /** The tests that pass on the current source, and on the target's. */
  start: number;
  target: number;
  /** How many rounds were allowed. An attempt that ends sooner keeps its last result for the rest. */
  maxRounds: number;
  rounds: RoundResult[];
}

export type CourseScore = ReturnType<typeof scoreCourse>;

/** The share of the gap that is closed or, below zero, the share of the first passes that is lost. */
export function normalisedChange(passed: number, { start, target }: Pick<Course, 'start' | 'target'>): number {
  return (passed - start) / (passed >= start ? target - start : start);
}

/** A `gamma` above 1 weights later rounds more. */
export function scoreCourse(course: Course, gamma = 1) {
  const { start, target, maxRounds } = course;
  const rounds = course.rounds.map((round) => ({ ...round, normalisedChange: normalisedChange(round.passed, course) }));
  const weights = Array.from({ length: maxRounds }, (_, i) => gamma ** i);
  const changeAt = (i: number) => (rounds[i] ?? rounds.at(-1))?.normalisedChange ?? 0;
  const sum = (values: number[]) => values.reduce((all, value) => all + value, 0);
  return {
    start,
    target,
    rounds,
    evoScore: sum(weights.map((weight, i) => weight * changeAt(i))) / sum(weights),
    solved: rounds.some(({ passed }) => passed === target),
    regressionsByCount: rounds.filter(({ passed }, i) => passed < (rounds[i - 1]?.passed ?? start)).length,
    regressionsByTest: rounds.filter(({ broken }) => broken.length > 0).length,
  };
}

/** Means over the attempts that have ended. One that is `absent` scores as no change does. Undefined if there is none. */
export function summariseCourses(ended: readonly CourseScore[], absent = 0) {
  const unchanged = scoreCourse({ start: 0, target: 1, maxRounds: 1, rounds: [] });
  const scores = [...ended, ...Array<CourseScore>(absent).fill(unchanged)];
  if (scores.length === 0) return undefined;
  const mean = (valueOf: (score: CourseScore) => number | boolean) =>
    scores.reduce((all, score) => all + Number(valueOf(score)), 0) / scores.length;
  return {
    attempts: scores.length,
    evoScore: mean(({ evoScore }) => evoScore),
    solved: mean(({ solved }) => solved),
    zeroRegressionByCount: mean(({ regressionsByCount }) => regressionsByCount === 0),
    zeroRegressionByTest: mean(({ regressionsByTest }) => regressionsByTest === 0),
  };
}
