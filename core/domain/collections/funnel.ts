import type { Spending } from '../../models/spending.ts';
import { DEFAULT_KIND, KIND_FACTS, type Kind, type KindFacts } from '../kinds.ts';
import type { TaskOrigin } from '../origins.ts';
import { FUNNEL_STAGES, LAST_STAGE, STAGE_TABLE, stagesAfter, type FunnelStageName, type Stage } from '../stages.ts';
import type { Outcome } from '../vocabulary.ts';

/** How many repositories or candidates stand at a stage with an outcome and reason. */
export interface Tally {
  stage: FunnelStageName;
  outcome: Outcome;
  reason: string | null;
  count: number;
  /** Of the collection. */
  kind?: Kind | null;
  /** Set where the tally is of one origin. */
  origin?: TaskOrigin;
  /** The collection's sources include commits. */
  hasCommits?: boolean | null;
}

export interface FunnelStage {
  stage: FunnelStageName;
  unit: 'repository' | KindFacts['unit'] | 'commit' | 'change' | 'candidate' | 'task';
  entered: number;
  passed: number;
  pending: number;
  /** The part of `pending` that is held back, by what holds it. */
  held: Record<string, number>;
  rejected: Record<string, number>;
  errored: Record<string, number>;
}

export const UNIT_PLURALS = {
  repository: 'repositories',
  'pull request': 'pull requests',
  commit: 'commits',
  change: 'changes',
  pair: 'pairs',
  bug: 'bugs',
  candidate: 'candidates',
  task: 'tasks',
};

/** The stages at which a candidate stands once it has passed this one. */
export function stagesBeyond(stage: FunnelStageName): Stage[] {
  return stage === 'screen' || stage === 'review' ? [] : stagesAfter(stage);
}

function unitAt(stage: FunnelStageName, { kind, origin, hasCommits }: Partial<Tally> = {}): FunnelStage['unit'] {
  if (stage === 'review') return 'task';
  const { counts } = STAGE_TABLE[stage];
  if (counts !== 'source') return counts;
  if (origin === 'commit') return origin;
  return hasCommits && !origin ? 'change' : KIND_FACTS[kind ?? DEFAULT_KIND].unit;
}

/** Every figure comes from where each item stands now, so the counts cannot fail to add up. */
export function buildFunnel(tallies: readonly Tally[]): FunnelStage[] {
  // An optional stage is shown only where a tally names it, if only with a count of 0.
  const isShown = (name: FunnelStageName) =>
    (name !== 'review' && !STAGE_TABLE[name].isOptional) || tallies.some(({ stage }) => stage === name);
  return FUNNEL_STAGES.filter(isShown).map((stage) => {
    const here = (outcome: Outcome) => tallies.filter((tally) => tally.stage === stage && tally.outcome === outcome);
    const beyond = stagesBeyond(stage).flatMap((later) => tallies.filter((tally) => tally.stage === later));
    return {
      stage,
      unit: unitAt(stage, tallies[0]),
      entered: sum(tallies.filter((tally) => tally.stage === stage)) + sum(beyond),
      passed: sum(here('accepted')) + sum(beyond),
      pending: sum(here('pending')),
      held: byReason(here('pending')),
      rejected: byReason(here('rejected')),
      errored: byReason(here('errored')),
    };
  });
}

export function acceptedIn(stages: readonly FunnelStage[]): number {
  return stages.find(({ stage }) => stage === LAST_STAGE)?.passed ?? 0;
}

/** Where tasks are reviewed, only those that were kept. */
export function keptIn(stages: readonly FunnelStage[]): number {
  return stages.at(-1)?.passed ?? 0;
}

/** The stages that every candidate goes through. */
export function withoutReview(stages: readonly FunnelStage[]): FunnelStage[] {
  return stages.filter(({ stage }) => stage !== 'review');
}

/** What a collection harvests, for a heading. */
export function harvestHeading(stages: readonly FunnelStage[] = []): string {
  const plural = UNIT_PLURALS[stages[1]?.unit ?? KIND_FACTS[DEFAULT_KIND].unit];
  return plural.charAt(0).toUpperCase() + plural.slice(1);
}

export function countsOf({ passed, rejected, errored, pending }: FunnelStage) {
  return { passed, rejected: total(rejected), errored: total(errored), pending };
}

export const GROUPINGS = ['repo', 'language', 'origin'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export interface FunnelGroup {
  name: string;
  stages: FunnelStage[];
}

/** Each with the ending of its file. */
export const REPORT_ENDINGS = { csv: 'csv', markdown: 'md', html: 'html', json: 'json' } as const;
export type ReportFormat = keyof typeof REPORT_ENDINGS;
export const REPORT_FORMATS = Object.keys(REPORT_ENDINGS) as ReportFormat[];

/** What `funnel --json` gives. */
export interface FunnelReport {
  collection: string;
  stages: FunnelStage[];
  buildFailures: BuildFailure[];
  /** How many repositories have older pull requests that are not listed yet, and so not counted. Left out if none has. */
  partlyListed?: number;
  /** Only if a model has been called. */
  models?: Spending;
  by?: Grouping;
  groups?: FunnelGroup[];
  /** Only if the collection has other sources than issues. */
  origins?: FunnelGroup[];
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

/** What is pending and not held back. */
export function toDoIn(stages: readonly FunnelStage[]): number {
  return stages.reduce((all, { pending }) => all + pending, 0) - totalOf(stages, 'held');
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

/** One row for each way out of the stage. Their counts add up to what entered it. */
export function endingsOf({ passed, rejected, errored, pending, held }: FunnelStage) {
  const rowsOf = (outcome: 'rejected' | 'errored' | 'pending', counts: Record<string, number>) =>
    Object.entries(counts).map(([reason, count]) => ({ outcome, reason, count }));
  const waiting = pending - total(held);
  return [
    { outcome: 'passed' as const, reason: '', count: passed },
    ...rowsOf('rejected', rejected),
    ...rowsOf('errored', errored),
    ...rowsOf('pending', { ...held, ...(waiting > 0 && { '': waiting }) }),
  ];
}
