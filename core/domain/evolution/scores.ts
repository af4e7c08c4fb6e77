// SWE-CI's scores for the rounds in which an agent takes a codebase from one commit towards a later one.

/** One round of the loop, counted in the task's listed tests. */
export interface RoundResult {
  /** None for a round whose run crashed. Its code is discarded. */
  passed: number;
  isDiscarded: boolean;
  /** Tests that passed before this round, and no longer do. */
  broken: string[];
}

export interface Trajectory {
  /** The tests that pass on the current source, and on the target's. */
  start: number;
  target: number;
  /** How many rounds were allowed. An attempt that ends sooner keeps its last result for the rest. */
  maxRounds: number;
  rounds: RoundResult[];
}

export type TrajectoryScore = ReturnType<typeof scoreTrajectory>;

/** The share of the gap that is closed or, below zero, the share of the first passes that is lost. */
export function normalisedChange(passed: number, { start, target }: Pick<Trajectory, 'start' | 'target'>): number {
  return (passed - start) / (passed >= start ? target - start : start);
}

/** A `gamma` above 1 weights later rounds more. */
export function scoreTrajectory(trajectory: Trajectory, gamma = 1) {
  const { start, target, maxRounds } = trajectory;
  const rounds = trajectory.rounds.map((round) => ({
    ...round,
    normalisedChange: normalisedChange(round.passed, trajectory),
  }));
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
export function summariseTrajectories(ended: readonly TrajectoryScore[], absent = 0) {
  const unchanged = scoreTrajectory({ start: 0, target: 1, maxRounds: 1, rounds: [] });
  const scores = [...ended, ...Array<TrajectoryScore>(absent).fill(unchanged)];
  if (scores.length === 0) return undefined;
  const mean = (valueOf: (score: TrajectoryScore) => number | boolean) =>
    scores.reduce((all, score) => all + Number(valueOf(score)), 0) / scores.length;
  return {
    attempts: scores.length,
    evoScore: mean(({ evoScore }) => evoScore),
    solved: mean(({ solved }) => solved),
    zeroRegressionByCount: mean(({ regressionsByCount }) => regressionsByCount === 0),
    zeroRegressionByTest: mean(({ regressionsByTest }) => regressionsByTest === 0),
  };
}
