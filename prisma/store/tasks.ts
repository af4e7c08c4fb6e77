import { RunResult } from '../../core/grading.ts';
import { RepositoryFacts } from '../../core/repository.ts';
import type { Task } from '../../core/task.ts';
import { toCandidate, toChange, toEnvironment } from './candidates.ts';
import type { Database } from './database.ts';

/** A collection's accepted tasks, one at a time: by repository, and then highest number first. */
export async function* acceptedTasks(db: Database, collectionId: string): AsyncGenerator<Task> {
  const ids = await db.candidate.findMany({
    where: { collectionId, outcome: 'accepted' },
    select: { id: true },
    orderBy: [{ repository: { key: 'asc' } }, { number: 'desc' }],
  });
  for (const { id } of ids) yield await getTask(db, id);
}

async function getTask(db: Database, id: number): Promise<Task> {
  const { repository, change, environment, verdict, ...row } = await db.candidate.findUniqueOrThrow({
    where: { id },
    include: { repository: true, change: true, environment: true, verdict: true },
  });
  if (!change || !environment || !verdict) throw new Error(`${row.publicId} is accepted, but its record is incomplete`);
  const resultOf = async (key: string) =>
    RunResult.parse((await db.run.findUniqueOrThrow({ where: { key }, select: { result: true } })).result);
  const [harvested, built] = [toChange(change), toEnvironment(environment)];
  return {
    ...built,
    id: row.publicId,
    repo: repository.name,
    language: repository.language ?? built.recipe.ecosystem,
    license: RepositoryFacts.parse(repository.facts).license,
    pull: toCandidate(row).pull,
    change: harvested,
    signal: verdict.signal,
    flags: [...harvested.flags, ...built.flags],
    tests: verdict,
    results: {
      base: await resultOf(verdict.baseRun),
      test: await resultOf(verdict.testRun),
      fix: await resultOf(verdict.fixRun),
    },
  };
}
