import { resolveCommits } from '../clients/git/commits.ts';
import type { Git } from '../clients/git/git.ts';
import { commitPatches } from '../clients/git/patched.ts';
import type { Change } from '../core/domain/changes/change.ts';
import type { Config } from '../core/domain/collections/config.ts';
import { isAfter, stageAfter, type ContainerStage } from '../core/domain/stages.ts';
import {
  getCandidate,
  getChange,
  settleCandidate,
  type Candidate,
  type StageResult,
} from '../prisma/store/candidates.ts';
import { BUDGETS } from '../prisma/store/model-calls.ts';
import { getRepository, type Repository } from '../prisma/store/repositories.ts';
import { recordHost } from '../prisma/store/workers.ts';
import { commitBug } from './kinds/synthetic/commits.ts';
import { withLiveLog, type LiveLog } from './live-log.ts';
import { dropBuildCaches } from './runs/build-cache.ts';
import type { ContainerServices, Services } from './services.ts';

/** What a stage is given to work on one harvested candidate. */
export interface CandidateContext extends Services {
  candidate: Candidate;
  repository: Repository;
  change: Change;
  config: Config;
  /** The budget that its model calls count against. */
  budget: string;
  /** The revision's number, if `change` is a repaired version of the task. */
  revision?: number;
  signal: AbortSignal;
  /** The repository's mirror, with the base and result commits in it. */
  git(): Promise<Git>;
}

/** A `CandidateContext` that also has the sandbox. */
export interface ContainerContext extends CandidateContext, ContainerServices {
  /** Set while the candidate goes through a stage. */
  live?: LiveLog;
}

export async function loadContext<S extends Services>(
  services: S,
  candidateId: number,
  signal: AbortSignal,
): Promise<S & CandidateContext> {
  const { db, mirrors } = services;
  const candidate = await getCandidate(db, candidateId);
  const repository = await getRepository(db, candidate.repositoryId);
  const change = await getChange(db, candidateId);

  async function openMirror(): Promise<Git> {
    const { baseCommit, resultCommit, method, testPatch, fixPatch } = change;
    const { pull } = candidate;
    const commits = pull.bug
      ? [pull.mergeCommit ?? '']
      : method === 'imported'
        ? [baseCommit]
        : [baseCommit, resultCommit];
    const git = await mirrors.having(repository, { commits, pulls: [candidate.number] }, signal);
    // An imported result is in no remote, so each host makes the same commit for itself.
    if (method === 'imported') await commitPatches(git, baseCommit, [testPatch, fixPatch], pull.createdAt);
    if (pull.bug && (await resolveCommits(git, [baseCommit, resultCommit])).size < 2) await commitBug(git, pull);
    return git;
  }
  let mirror: Promise<Git> | undefined;
  const { config } = repository.settings;
  const budget = BUDGETS.collection;
  return { ...services, candidate, repository, change, config, budget, signal, git: () => (mirror ??= openMirror()) };
}

/**
 * Makes an activity of a stage. It does nothing unless the candidate is pending at that stage, and returns whether
 * the candidate has a further stage to go through.
 */
export function containerStage(stage: ContainerStage, decide: (ctx: ContainerContext) => Promise<StageResult>) {
  return async (services: ContainerServices, candidateId: number, signal: AbortSignal): Promise<boolean> => {
    const ctx = await loadContext(services, candidateId, signal);
    const { candidate, repository } = ctx;
    if (candidate.outcome !== 'pending' || isAfter(candidate.stage, repository.settings.through)) return false;
    if (candidate.stage !== stage) return isAfter(candidate.stage, stage);

    signal.throwIfAborted();
    await recordHost(services.db, candidateId, services.sandbox.host);
    const result = await withLiveLog(services.db, candidateId, (live) => decide({ ...ctx, live }));
    await settleCandidate(services.db, candidate, result);
    services.observe({ ...result, stage, id: candidate.publicId });
    const goesOn = result.outcome === 'passed' && stageAfter(stage) !== undefined;
    if (!goesOn) dropBuildCaches(candidateId);
    return goesOn;
  };
}
