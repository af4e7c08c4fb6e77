import type { State } from '../../core/domain/vocabulary.ts';
import { guardsOf } from '../../core/grading/guards.ts';
import { Scope } from '../../core/grading/scope.ts';
import { Screening } from '../../core/models/screening.ts';
import { getRunResult, toBuild, type Build } from './attempts.ts';
import { listRevisions } from './audits.ts';
import { toCandidate, toChange, toEnvironment } from './candidates.ts';
import type { Database } from './database.ts';
import { findLiveLog } from './live-logs.ts';
import { findReview } from './reviews.ts';
import { findStrength } from './strength.ts';
import { getListedTests } from './tasks.ts';

const inOrder = { orderBy: { id: 'asc' } } as const;
const withScreening = { include: { decisions: { where: { candidateId: null }, ...inOrder } } };

export type CandidateOutline = NonNullable<Awaited<ReturnType<typeof findCandidateOutline>>>;
export type CandidateDetails = NonNullable<Awaited<ReturnType<typeof findCandidateDetails>>>;
export type RepositoryDetails = NonNullable<Awaited<ReturnType<typeof findRepositoryDetails>>>;
export type Decision = RepositoryDetails['decisions'][number];

/** A candidate's details without what grows with its suite: each run's results, and the pass-to-pass tests. */
export async function findCandidateOutline(db: Database, collectionId: string, publicId: string) {
  const row = await db.candidate.findFirst({
    where: { collectionId, publicId: { in: [publicId], mode: 'insensitive' } },
    include: {
      repository: withScreening,
      change: true,
      environment: true,
      verdict: { omit: { passToPass: true } },
      screening: true,
      audit: { omit: { setup: true } },
      decisions: inOrder,
      builds: inOrder,
      runs: { ...inOrder, omit: { result: true } },
    },
  });
  if (!row) return undefined;
  const { repository, change, environment, verdict, screening, audit, decisions, builds, runs, ...candidate } = row;
  return {
    candidate: toCandidate(candidate),
    repositoryName: repository.name,
    change: change && toChange(change),
    environment: environment && toEnvironment(environment),
    verdict,
    screening: screening && {
      model: screening.model,
      ...Screening.parse(screening.label),
      original: screening.original,
    },
    audit,
    decisions: [...repository.decisions, ...decisions],
    builds: builds.map(toBuild),
    runs: runs.map((run) => ({
      ...run,
      guards: guardsOf(run) ?? undefined,
      state: run.state as State,
      scope: Scope.parse(run.scope),
    })),
    live: candidate.outcome === 'pending' ? await findLiveLog(db, candidate.id) : undefined,
    review: await findReview(db, candidate.id),
    strength: verdict && (await findStrength(db, candidate.id)),
  };
}

/** All that is stored about a candidate, earlier attempts included. */
export async function findCandidateDetails(db: Database, collectionId: string, publicId: string) {
  const outline = await findCandidateOutline(db, collectionId, publicId);
  if (!outline) return undefined;
  const { candidate, verdict, runs } = outline;
  return {
    ...outline,
    revisions: outline.audit ? await listRevisions(db, outline.audit) : [],
    verdict: verdict && { ...verdict, ...(await getListedTests(db, candidate.id)) },
    runs: await Promise.all(runs.map(async (run) => ({ ...run, result: await getRunResult(db, run.key) }))),
  };
}

/** Those of the last attempt that has any. */
export function latestBuilds({ builds }: CandidateOutline): Build[] {
  return builds.filter(({ attempt }) => attempt === builds.at(-1)?.attempt);
}

/** The build that worked or, if none did, the one whose cause is the candidate's. */
export function decisiveBuild(outline: CandidateOutline): Build | undefined {
  const latest = latestBuilds(outline);
  return latest.find(({ cause }) => cause === outline.candidate.cause) ?? latest.at(-1);
}

/** The first run of a state in the image and scope that were used last. Runs under guards make no verdict. */
export function decisiveRun({ runs, audit }: CandidateOutline, wanted: string) {
  const own = runs.filter(({ revision, guards }) => revision === (audit?.revision ?? 0) && !guards);
  return own.findLast(({ state, repeat }) => state === wanted && repeat === 1);
}

export async function findRepositoryDetails(db: Database, collectionId: string, name: string) {
  const row = await db.repository.findFirst({
    where: { collectionId, OR: [{ key: name.toLowerCase() }, { name: { in: [name], mode: 'insensitive' } }] },
    ...withScreening,
  });
  if (!row) return undefined;
  const { outcome, reason, facts, decisions } = row;
  return { repo: row.name, outcome, reason, facts, decisions };
}
