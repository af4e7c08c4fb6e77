import { z } from 'zod';

/** A repository that the user named. */
export interface RepositorySpec {
  /** `owner/name`. */
  name: string;
  /** An absolute path, where its history comes from a git folder and not from GitHub. */
  folder: string | null;
}

/** What screening looks at. A git folder cannot tell the facts that are null. */
export const RepositoryFacts = z.object({
  /** `owner/name` as the source spells it today. */
  name: z.string(),
  githubId: z.number().nullable(),
  cloneUrl: z.string().nullable(),
  defaultBranch: z.string(),
  /** In lower case. */
  language: z.string().nullable(),
  stars: z.number().nullable(),
  archived: z.boolean(),
  fork: z.boolean(),
  createdAt: z.string(),
  /** The date of the newest commit on the default branch. */
  lastCommitAt: z.string(),
  /** An SPDX id. */
  license: z.string().nullable(),
  ciFiles: z.array(z.string()),
});
export type RepositoryFacts = z.infer<typeof RepositoryFacts>;

export type RepositoryLookup = { facts: RepositoryFacts } | { missing: 'not-found' | 'blocked' | 'empty' };

export function candidateId(repositoryName: string, number: number): string {
  return `${repositoryName.replace('/', '__')}-${number}`;
}

export const TWIN_STEP = 1_000_000;

/**
 * The number in the id of a merge that shares its own with another: a million more for each place, the oldest first.
 * It is still a number, since harnesses tell tasks apart by that.
 */
export function twinNumber(number: number, place: number, taken: ReadonlySet<number>): number {
  let twin = number + place * TWIN_STEP;
  while (taken.has(twin)) twin += TWIN_STEP;
  return twin;
}

/** Far above any pull request's number, and within the 32 bits that hold one. */
const COMMIT_NUMBERS = { first: 1_000_000_000, count: 1_000_000_000 };

/** The number in a commit's id. It comes from the commit's own id, so that every collection gives it the same one. */
export function commitNumber(commit: string, taken: ReadonlySet<number>): number {
  let number = COMMIT_NUMBERS.first + (parseInt(commit.slice(0, 12), 16) % COMMIT_NUMBERS.count);
  while (taken.has(number)) number++;
  return number;
}

export const MAX_BUGS = 10_000;
const BUG_BLOCKS = { first: COMMIT_NUMBERS.first + COMMIT_NUMBERS.count, count: 14_000 };

/**
 * The number in the id of the first bug of a series, from a hash of what decides that series. The others count down from
 * it, as the highest number is built first. `probe` moves on to the next block of numbers.
 */
export function firstBugNumber(hash: string, probe: number): number {
  const block = (parseInt(hash.slice(0, 12), 16) + probe) % BUG_BLOCKS.count;
  return BUG_BLOCKS.first + (block + 1) * MAX_BUGS - 1;
}

/** People and Multi-SWE-bench also write an id as `owner/name#N` or `owner/name:pr-N`. */
export function asCandidateId(text: string): string {
  return text.replace(/^(.+)\/(.+)(?:#|:pr-)(\d+)$/, '$1__$2-$3');
}
