import type { Change } from '../core/change.ts';
import type { Config } from '../core/config.ts';
import { isAfter, stageAfter, type ContainerStage } from '../core/vocabulary.ts';
import {
  getCandidate,
  getChange,
  settleCandidate,
  type Candidate,
  type StageResult,
} from '../prisma/store/candidates.ts';
import { getRepository, type Repository } from '../prisma/store/repositories.ts';
import type { Git } from './git/git.ts';
import type { ContainerServices } from './services.ts';

/** One candidate, with all that a container stage needs to work on it. */
export interface Workbench extends ContainerServices {
  candidate: Candidate;
  repository: Repository;
  change: Change;
  config: Config;
  signal: AbortSignal;
  git(): Promise<Git>;
}

/**
 * Makes an activity of a stage. It does nothing unless the candidate is pending at that stage, and returns whether
 * the candidate has a further stage to go through.
 */
export function containerStage(stage: ContainerStage, decide: (bench: Workbench) => Promise<StageResult>) {
  return async (services: ContainerServices, candidateId: number, signal: AbortSignal): Promise<boolean> => {
    const { db, mirrors } = services;
    const candidate = await getCandidate(db, candidateId);
    const repository = await getRepository(db, candidate.repositoryId);
    const { config, through } = repository.settings;
    if (candidate.outcome !== 'pending' || isAfter(candidate.stage, through)) return false;
    if (candidate.stage !== stage) return isAfter(candidate.stage, stage);

    const change = await getChange(db, candidateId);
    const wanted = { commits: [change.baseCommit, change.resultCommit], pulls: [candidate.number] };
    let mirror: Promise<Git> | undefined;
    const git = () => (mirror ??= mirrors.having(repository, wanted, signal));
    const result = await decide({ ...services, candidate, repository, change, config, signal, git });
    await settleCandidate(db, candidate, result);
    return result.outcome === 'passed' && stageAfter(stage) !== undefined;
  };
}
