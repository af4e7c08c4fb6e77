import type { Git } from '../../clients/git/git.ts';
import type { Change } from '../../core/domain/changes/change.ts';
import type { Config } from '../../core/domain/collections/config.ts';
import type { Rejection } from '../../core/domain/stages.ts';
import type { RunResult } from '../../core/grading/contract.ts';
import type { Runs, Verdict } from '../../core/grading/verdict.ts';
import type { Candidate, StageResult } from '../../prisma/store/candidates.ts';
import type { Repository } from '../../prisma/store/repositories.ts';
import type { ContainerContext } from '../context.ts';
import type { Services } from '../services.ts';

export interface RepositoryContext extends Services {
  repository: Repository;
  signal: AbortSignal;
}

/** Why a repository or a candidate is rejected at a stage. */
export interface Refusal<S extends 'screen' | 'harvest' = 'harvest'> {
  reason: Rejection<S>;
  why: string;
}

/** Candidates that a cheap rule rejects. Most are, so they are stored in one statement. */
export interface Refused {
  refused: (Refusal & { candidate: Candidate })[];
}

/** Candidates whose changes are to be read from git. Their commits are fetched together. */
export interface ToRead {
  candidates: Candidate[];
  commits: string[];
  changeOf: (git: Git, candidate: Candidate) => Promise<Change | Refusal>;
}

/**
 * How one kind of task is found, verified and graded. The stages call it, and do all that the kinds have in common: storing
 * results, exclusions, duplicates, environments and runs. To add a kind, describe it in core/domain/kinds.ts and register it in index.ts.
 */
export interface TaskKind {
  /** Stores one page of a repository's candidates, and how far the listing has come. It may be called again for the same page. */
  list(ctx: RepositoryContext): Promise<Refusal<'screen'> | undefined>;

  /** Accounts for every candidate of a page, the cheap rules first. Each step is stored before the next is asked for. */
  harvest(ctx: RepositoryContext, page: Candidate[]): AsyncIterable<Refused | ToRead> | Iterable<Refused | ToRead>;

  /** Takes the place of the search for a recipe, for a kind whose candidates share one. */
  findEnvironment?(ctx: ContainerContext): Promise<StageResult>;

  /** The verdict on the three states and their repeats so far. */
  judge(runs: Runs, config: Config): Verdict;
  /** Whether one more repeat could change the verdict. */
  isWorthRepeating(runs: Runs, config: Config): boolean;
  /** The test files to repeat in the test state. Without this, the whole scope is repeated. */
  filesToConfirm?(first: Runs): string[];
  /** Runs that have been made of the same code as a candidate's states, and that count among their repeats. */
  earlierRuns?(ctx: ContainerContext): Promise<{ test?: RunResult; fix: RunResult[] }>;
  /** The names that the tests of an accepted task use, and that its statement must therefore give. */
  findNewNames?(ctx: ContainerContext): Promise<string[]>;

  /** Takes a pending prediction one step on, and stores that. It has no patch if models are to write it. */
  evaluate(ctx: ContainerContext, prediction: { id: number; patch: Buffer | null }): Promise<void>;
}
