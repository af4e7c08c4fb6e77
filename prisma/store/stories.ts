import { toBuild, toRun } from './attempts.ts';
import { toCandidate, toChange, toEnvironment } from './candidates.ts';
import type { Database } from './database.ts';

const inOrder = { orderBy: { id: 'asc' } } as const;
const withScreening = { include: { decisions: { where: { candidateId: null }, ...inOrder } } };

export type CandidateStory = NonNullable<Awaited<ReturnType<typeof findCandidateStory>>>;
export type RepositoryStory = NonNullable<Awaited<ReturnType<typeof findRepositoryStory>>>;
export type Decision = RepositoryStory['decisions'][number];

/** All that is stored about a candidate, earlier attempts included. */
export async function findCandidateStory(db: Database, collectionId: string, publicId: string) {
  const row = await db.candidate.findFirst({
    where: { collectionId, publicId: { in: [publicId], mode: 'insensitive' } },
    include: {
      repository: withScreening,
      change: true,
      environment: true,
      verdict: true,
      decisions: inOrder,
      builds: inOrder,
      runs: inOrder,
    },
  });
  if (!row) return undefined;
  const { repository, change, environment, verdict, decisions, builds, runs, ...candidate } = row;
  return {
    candidate: toCandidate(candidate),
    repositoryName: repository.name,
    change: change && toChange(change),
    environment: environment && toEnvironment(environment),
    verdict,
    decisions: [...repository.decisions, ...decisions],
    builds: builds.map(toBuild),
    runs: runs.map(toRun),
  };
}

export async function findRepositoryStory(db: Database, collectionId: string, name: string) {
  const row = await db.repository.findFirst({
    where: { collectionId, OR: [{ key: name.toLowerCase() }, { name: { in: [name], mode: 'insensitive' } }] },
    ...withScreening,
  });
  if (!row) return undefined;
  const { outcome, reason, facts, decisions } = row;
  return { repo: row.name, outcome, reason, facts, decisions };
}
