import { STAGES, type Outcome, type Stage } from './vocabulary.ts';

/** How many repositories or candidates stand at a stage with an outcome and reason. */
export interface Tally {
  stage: Stage;
  outcome: Outcome;
  reason: string | null;
  count: number;
}

export interface FunnelStage {
  stage: Stage;
  unit: 'repository' | 'pull request' | 'candidate';
  entered: number;
  passed: number;
  pending: number;
  /** The part of `pending` that is held back, by what holds it. */
  held: Record<string, number>;
  rejected: Record<string, number>;
  errored: Record<string, number>;
}

const UNITS: Partial<Record<Stage, FunnelStage['unit']>> = { screen: 'repository', harvest: 'pull request' };

/** Every figure comes from where each item stands now, so the counts cannot fail to add up. */
export function buildFunnel(tallies: readonly Tally[]): FunnelStage[] {
  return STAGES.map((stage, index) => {
    const here = (outcome: Outcome) => tallies.filter((tally) => tally.stage === stage && tally.outcome === outcome);
    const beyond = stage === 'screen' ? [] : tallies.filter((tally) => STAGES.indexOf(tally.stage) > index);
    return {
      stage,
      unit: UNITS[stage] ?? 'candidate',
      entered: sum(tallies.filter((tally) => tally.stage === stage)) + sum(beyond),
      passed: sum(here('accepted')) + sum(beyond),
      pending: sum(here('pending')),
      held: byReason(here('pending')),
      rejected: byReason(here('rejected')),
      errored: byReason(here('errored')),
    };
  });
}

/** The candidates whose recipes all failed for one cause. */
export interface BuildFailure {
  cause: string;
  count: number;
  repos: { repo: string; count: number }[];
}

/** Largest first, among the causes and within each. */
export function groupBuildFailures(rows: readonly { cause: string; repo: string; count: number }[]): BuildFailure[] {
  const sorted = rows.toSorted((a, b) => b.count - a.count || a.repo.localeCompare(b.repo));
  const failures = [...new Set(rows.map(({ cause }) => cause))].map((cause) => {
    const own = sorted.filter((row) => row.cause === cause);
    return { cause, count: sum(own), repos: own.map(({ repo, count }) => ({ repo, count })) };
  });
  return failures.sort((a, b) => b.count - a.count || a.cause.localeCompare(b.cause));
}

export function total(counts: Record<string, number>): number {
  return Object.values(counts).reduce((all, count) => all + count, 0);
}

export function totalOf(stages: readonly FunnelStage[], part: 'held' | 'rejected' | 'errored'): number {
  return stages.reduce((all, stage) => all + total(stage[part]), 0);
}

function sum(tallies: readonly { count: number }[]): number {
  return tallies.reduce((all, { count }) => all + count, 0);
}

/** Largest first. */
function byReason(tallies: readonly Tally[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { reason, count } of tallies) if (reason) counts.set(reason, (counts.get(reason) ?? 0) + count);
  return Object.fromEntries([...counts].sort(([a, m], [b, n]) => n - m || a.localeCompare(b)));
}
