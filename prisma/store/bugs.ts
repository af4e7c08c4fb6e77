// What the synthetic bugs of a repository share.
import { z } from 'zod';
import { PullRequest } from '../../core/domain/changes/pull-request.ts';
import { MAX_BUGS } from '../../core/domain/repositories/repository.ts';
import type { Rejection } from '../../core/domain/stages.ts';
import type { BugEdit } from '../../core/domain/synthetic/bug.ts';
import type { Cause, Flag } from '../../core/domain/vocabulary.ts';
import { RunResult } from '../../core/grading/contract.ts';
import { Scope } from '../../core/grading/scope.ts';
import { Recipe } from '../../core/image/recipe.ts';
import { storable } from '../../core/util/text.ts';
import { toCandidate, type Candidate } from './candidates.ts';
import type { Database } from './database.ts';

const named = <Name extends string>() => z.custom<Name>((name) => typeof name === 'string');

const Verified = z.object({
  environment: z.object({
    recipe: Recipe,
    image: z.string(),
    architecture: z.string(),
    scope: Scope,
    flags: z.array(named<Flag>()),
  }),
  evidence: z.array(z.string()),
  /** The suite's run, and the time of its commands. */
  result: RunResult,
  commandMs: z.number(),
  repeats: z.array(RunResult),
  /** Where the repository or a layer under its own has the code of a file or folder of the package again. */
  copies: z.array(z.object({ path: z.string(), of: z.string() })),
});
export type VerifiedBaseline = z.infer<typeof Verified>;

const Baseline = z.union([
  Verified,
  z.object({
    reason: named<Rejection<'environment'>>(),
    cause: named<Cause>().optional(),
    evidence: z.array(z.string()),
  }),
]);
export type Baseline = z.infer<typeof Baseline>;

export interface BaselineKey {
  repositoryId: number;
  commit: string;
  folder: string;
}

/** One from before `since` does not count. */
export async function findBaseline(db: Database, key: BaselineKey, since?: Date): Promise<Baseline | undefined> {
  const row = await db.baseline.findFirst({ where: { ...key, createdAt: { gte: since } } });
  return row ? Baseline.parse(row.content) : undefined;
}

export async function saveBaseline(db: Database, key: BaselineKey, baseline: Baseline): Promise<void> {
  const { repositoryId, commit, folder } = key;
  await db.$executeRaw`
    INSERT INTO "Baseline" VALUES (${repositoryId}, ${commit}, ${folder}, ${JSON.stringify(storable(baseline))}::jsonb, ${new Date()})
    ON CONFLICT ("repositoryId", "commit", "folder") DO UPDATE SET "content" = excluded."content", "createdAt" = excluded."createdAt"`;
}

export async function findPull(db: Database, repositoryId: number, number: number): Promise<PullRequest | undefined> {
  const row = await db.candidate.findFirst({ where: { repositoryId, number }, select: { pull: true } });
  return row ? PullRequest.parse(row.pull) : undefined;
}

/** The earlier bugs of a candidate's series that passed harvest, and have their one edit in the same function as this. */
export async function listEarlierBugs(db: Database, { repositoryId, number }: Candidate, { path, within }: BugEdit) {
  const rows = await db.candidate.findMany({
    where: {
      repositoryId,
      number: { gt: number, lt: number - (number % MAX_BUGS) + MAX_BUGS },
      stage: { not: 'harvest' },
      pull: { path: ['bug', 'edits'], array_contains: [{ path, within }] },
    },
    orderBy: { number: 'desc' },
  });
  return rows.map(toCandidate).filter(({ pull }) => pull.bug?.edits.length === 1);
}
