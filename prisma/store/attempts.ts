// Builds and runs: the costly work, stored as it finishes so that no restart repeats it.
import type { Cause, State } from '../../core/domain/vocabulary.ts';
import { RunResult } from '../../core/grading/contract.ts';
import { guardsOf, type Guards } from '../../core/grading/guards.ts';
import { Scope } from '../../core/grading/scope.ts';
import { Recipe } from '../../core/image/recipe.ts';
import { Installation } from '../../core/models/installing.ts';
import { sha256 } from '../../core/util/hash.ts';
import { storable } from '../../core/util/text.ts';
import type * as rows from '../generated/client.ts';
import type { Candidate } from './candidates.ts';
import type { Database } from './database.ts';

export interface Build extends Omit<rows.Build, 'id' | 'createdAt' | 'recipe' | 'cause' | 'installation' | 'limits'> {
  limits?: string | null;
  recipe: Recipe;
  installation?: Installation;
  cause: Cause | null;
}

export interface Run extends Omit<rows.Run, 'id' | 'createdAt' | 'result' | 'scope' | 'state' | 'guards'> {
  guards?: Guards;
  state: State;
  scope: Scope;
  result: RunResult;
}

export function toBuild(row: rows.Build): Build {
  const installation = Installation.optional().parse(row.installation ?? undefined);
  return { ...row, recipe: Recipe.parse(row.recipe), installation, cause: row.cause as Cause | null };
}

export function toRun(row: rows.Run): Run {
  const guards = guardsOf(row) ?? undefined;
  return {
    ...row,
    guards,
    state: row.state as State,
    scope: Scope.parse(row.scope),
    result: RunResult.parse(row.result),
  };
}

/** Those of the candidate's present attempt. */
export async function listBuilds(db: Database, { id, attempt }: Candidate): Promise<Build[]> {
  return (await db.build.findMany({ where: { candidateId: id, attempt }, orderBy: { rung: 'asc' } })).map(toBuild);
}

/** The failure of another candidate of the repository to build one of these layers within these limits, unless this candidate was added or retried since. */
export async function findFailedLayer(db: Database, candidate: Candidate, tags: string[], limits: string) {
  const row = await db.build.findFirst({
    where: {
      failedLayer: { in: tags },
      limits,
      createdAt: { gte: candidate.openedAt },
      candidate: { repositoryId: candidate.repositoryId },
    },
  });
  return row ? toBuild(row) : undefined;
}

export async function saveBuild(db: Database, build: Build): Promise<void> {
  await db.build.createMany({ data: storable(build), skipDuplicates: true });
}

export async function findRun(db: Database, key: string): Promise<Run | undefined> {
  const row = await db.run.findUnique({ where: { key } });
  return row ? toRun(row) : undefined;
}

/** It was parsed as it left the container. For a large suite, Prisma's and zod's copies of it would take a second. */
export async function getRunResult(db: Database, key: string): Promise<RunResult> {
  const [row] = await db.$queryRaw<{ result: string }[]>`SELECT "result"::text FROM "Run" WHERE "key" = ${key}`;
  if (!row) throw new Error(`no run has the key ${key}`);
  return JSON.parse(row.result) as RunResult;
}

/** Returns the stored run, which is another worker's if that one finished first. */
export async function saveRun(db: Database, run: Run): Promise<Run> {
  await db.run.createMany({ data: storable(run), skipDuplicates: true });
  return toRun(await db.run.findUniqueOrThrow({ where: { key: run.key } }));
}

/** The tests that were flaky for other candidates of this one's repository. */
export async function getFlakyTests(db: Database, { id, repositoryId }: Candidate): Promise<string[]> {
  const rows = await db.$queryRaw<{ test: string }[]>`
    SELECT DISTINCT unnest(v."flaky") AS "test" FROM "Verdict" v JOIN "Candidate" c ON c."id" = v."candidateId"
    WHERE c."repositoryId" = ${repositoryId} AND c."id" <> ${id}`;
  return rows.map(({ test }) => test);
}

export async function saveBlobs(db: Database, contents: Iterable<Buffer>): Promise<void> {
  // One order for everyone, so that two workers storing the same files cannot deadlock.
  const data = [...contents]
    .map((content) => ({ sha256: sha256(content), content: new Uint8Array(content) }))
    .sort((a, b) => a.sha256.localeCompare(b.sha256));
  await db.blob.createMany({ data, skipDuplicates: true });
}

export async function getBlob(db: Database, hash: string): Promise<Buffer> {
  return Buffer.from((await db.blob.findUniqueOrThrow({ where: { sha256: hash } })).content);
}
