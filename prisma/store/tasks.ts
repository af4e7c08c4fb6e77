import type { Collection } from '../../core/collection.ts';
import { UsageError } from '../../core/errors.ts';
import { RunResult } from '../../core/grading.ts';
import { RepositoryFacts } from '../../core/repository.ts';
import { ALL_TASKS, UNSPLIT_TASKS } from '../../core/split.ts';
import { checkWindow, type TaskFilter } from '../../core/task-filter.ts';
import type { Task } from '../../core/task.ts';
import type { State } from '../../core/vocabulary.ts';
import type * as rows from '../generated/client.ts';
import { getEnvironment, toCandidate, toChange, toEnvironment } from './candidates.ts';
import type { Database } from './database.ts';
import { candidatesWhere } from './selectors.ts';
import { listSplits } from './splits.ts';

/** Little enough of a task that a whole collection's fit in memory. */
export interface TaskEntry {
  candidateId: number;
  id: string;
  repo: string;
  language: string;
  license: string | null;
}

function splitWhere(name = ALL_TASKS): rows.Prisma.CandidateWhereInput {
  if (name === UNSPLIT_TASKS) return { repository: { candidates: { none: { splitId: { not: null } } } } };
  return name === ALL_TASKS ? {} : { split: { name } };
}

/** A collection's accepted tasks that pass a filter: by repository, and then highest number first. */
export async function findTasks(db: Database, collectionId: string, filter: TaskFilter = {}): Promise<TaskEntry[]> {
  const { mergedSince, mergedUntil, acceptedSince, acceptedUntil, signal, repo, id } = filter;
  const found = await db.candidate.findMany({
    where: {
      AND: [candidatesWhere(collectionId, { outcome: ['accepted'], repo, id }), splitWhere(filter.split)],
      mergedAt: { gte: mergedSince, lte: mergedUntil },
      verdict: { signal: signal && { in: signal }, createdAt: { gte: acceptedSince, lte: acceptedUntil } },
    },
    select: { id: true, publicId: true, repository: { select: { name: true, language: true, facts: true } } },
    orderBy: [{ repository: { key: 'asc' } }, { number: 'desc' }],
  });
  const entries: TaskEntry[] = [];
  for (const { id: candidateId, publicId, repository } of found) {
    const language = repository.language ?? (await getEnvironment(db, candidateId)).recipe.ecosystem;
    const { license } = RepositoryFacts.parse(repository.facts);
    entries.push({ candidateId, id: publicId, repo: repository.name, language, license });
  }
  const allows = (wanted: string[] | undefined, value: string) =>
    wanted?.some((each) => each.toLowerCase() === value.toLowerCase()) ?? true;
  return entries.filter(
    (each) => allows(filter.language, each.language) && allows(filter.license, each.license ?? 'unknown'),
  );
}

/** The same for a filter that a user gave, which may be mistaken. */
export async function chooseTasks(db: Database, { id, name }: Collection, filter: TaskFilter): Promise<TaskEntry[]> {
  checkWindow('merged', filter.mergedSince, filter.mergedUntil);
  checkWindow('accepted', filter.acceptedSince, filter.acceptedUntil);
  const names = [...(await listSplits(db, id)).map((split) => split.name), UNSPLIT_TASKS, ALL_TASKS];
  if (filter.split !== undefined && !names.includes(filter.split)) {
    throw new UsageError(`${name} has no split "${filter.split}". Choose from: ${names.join(', ')}.`);
  }
  return findTasks(db, id, filter);
}

export async function getTask(db: Database, id: number): Promise<Task> {
  const { repository, change, environment, verdict, ...row } = await db.candidate.findUniqueOrThrow({
    where: { id },
    include: { repository: true, change: true, environment: true, verdict: true },
  });
  if (!change || !environment || !verdict) throw new Error(`${row.publicId} is accepted, but its record is incomplete`);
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
    newNames: verdict.newNames,
    acceptedAt: verdict.createdAt.toISOString(),
    results: await firstRunsOf(db, verdict),
  };
}

export async function firstRunsOf(db: Database, verdict: rows.Verdict): Promise<Record<State, RunResult>> {
  const resultOf = async (key: string) =>
    RunResult.parse((await db.run.findUniqueOrThrow({ where: { key }, select: { result: true } })).result);
  return {
    base: await resultOf(verdict.baseRun),
    test: await resultOf(verdict.testRun),
    fix: await resultOf(verdict.fixRun),
  };
}

export function getListedTests(
  db: Database,
  candidateId: number,
): Promise<{ failToPass: string[]; passToPass: string[] }> {
  return db.verdict.findUniqueOrThrow({ where: { candidateId }, select: { failToPass: true, passToPass: true } });
}
