// A claim is a row of another tool's dataset, which `revalidate` checks by running it as a candidate.
import { z } from 'zod';
import { blankPull, LinkedIssue, PullRequest } from '../../core/domain/changes/pull-request.ts';
import { storable } from '../../core/util/text.ts';
import type { PublishedTask } from '../../datasets/readers/published.ts';
import type { Evidence } from '../../datasets/readers/revalidation.ts';
import type * as rows from '../generated/client.ts';
import type { Database } from './database.ts';
import { firstRunsOf } from './tasks.ts';

export interface Claim extends Omit<rows.Claim, 'pull' | 'issues' | 'testPatch' | 'fixPatch'> {
  pull: PullRequest;
  issues: LinkedIssue[];
  testPatch: string;
  fixPatch: string;
}

/** The collection must have their repositories. Returns the ids of those that it already has with other contents. */
export async function addClaims(
  db: Database,
  collectionId: string,
  tasks: readonly PublishedTask[],
): Promise<string[]> {
  const repositories = await db.repository.findMany({
    where: { collectionId },
    select: { id: true, key: true, name: true },
  });
  const ids = new Map(
    repositories.flatMap(({ id, key, name }) => [[name.toLowerCase(), id] as const, [key, id] as const]),
  );
  const conflicts: string[] = [];
  for (const { id, repo, number, title, body, createdAt, testPatch, fixPatch, ...rest } of tasks) {
    const key = { repositoryId: ids.get(repo.toLowerCase()) ?? 0, number };
    const patches = {
      testPatch: new Uint8Array(Buffer.from(testPatch)),
      fixPatch: new Uint8Array(Buffer.from(fixPatch)),
    };
    const text = storable({ ...rest, instanceId: id, pull: { ...blankPull(number), title, body, createdAt } });
    const stored = await db.claim.findUnique({ where: { repositoryId_number: key } });
    const isCollected = !stored && (await db.candidate.count({ where: key })) > 0;
    const isSame =
      stored?.baseCommit === rest.baseCommit &&
      Buffer.from(stored.testPatch).equals(patches.testPatch) &&
      Buffer.from(stored.fixPatch).equals(patches.fixPatch);
    if (isCollected || (stored && !isSame)) conflicts.push(id);
    else
      await db.claim.upsert({
        where: { repositoryId_number: key },
        create: { ...key, ...patches, ...text },
        update: { failToPass: text.failToPass, passToPass: text.passToPass },
      });
  }
  return conflicts;
}

export async function claimedPulls(db: Database, repositoryId: number): Promise<PullRequest[]> {
  const found = await db.claim.findMany({
    where: { repositoryId },
    select: { pull: true },
    orderBy: { number: 'asc' },
  });
  return found.map(({ pull }) => PullRequest.parse(pull));
}

/** The base commit of each of these numbers that a dataset gave. */
export async function claimedBases(
  db: Database,
  repositoryId: number,
  numbers: number[],
): Promise<Map<number, string>> {
  const found = await db.claim.findMany({
    where: { repositoryId, number: { in: numbers } },
    select: { number: true, baseCommit: true },
  });
  return new Map(found.map(({ number, baseCommit }) => [number, baseCommit]));
}

export async function getClaim(db: Database, repositoryId: number, number: number): Promise<Claim> {
  const row = await db.claim.findUniqueOrThrow({ where: { repositoryId_number: { repositoryId, number } } });
  return {
    ...row,
    pull: PullRequest.parse(row.pull),
    issues: z.array(LinkedIssue).parse(row.issues),
    testPatch: Buffer.from(row.testPatch).toString(),
    fixPatch: Buffer.from(row.fixPatch).toString(),
  };
}

/** Each claim of a collection with what has been found out about it. One with no candidate has its repository's outcome. */
export async function* evidenceOnClaims(db: Database, collectionId: string): AsyncGenerator<Evidence> {
  const keys = await db.claim.findMany({
    where: { repository: { collectionId } },
    select: { repositoryId: true, number: true },
    orderBy: [{ repository: { key: 'asc' } }, { number: 'asc' }],
  });
  for (const key of keys) {
    const where = { repositoryId_number: key };
    const { repository, ...claim } = await db.claim.findUniqueOrThrow({
      where,
      select: { instanceId: true, failToPass: true, passToPass: true, repository: true },
    });
    const candidate = await db.candidate.findUnique({
      where,
      include: { verdict: true, change: { select: { testFiles: true } } },
    });
    const { outcome, reason, detail } = candidate ?? repository;
    yield {
      ...claim,
      candidate: candidate?.publicId ?? null,
      outcome: !candidate && outcome === 'accepted' ? 'pending' : outcome,
      reason,
      detail,
      testFiles: candidate?.change?.testFiles ?? [],
      runs: candidate?.verdict
        ? { ...(await firstRunsOf(db, candidate.verdict)), flaky: candidate.verdict.flaky }
        : null,
    };
  }
}
