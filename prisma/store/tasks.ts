import { LAST_STAGE } from '../../core/domain/stages.ts';
import type { Collection } from '../../core/domain/collections/collection.ts';
import { ALL_TASKS, UNSPLIT_TASKS } from '../../core/domain/collections/split.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { RepositoryFacts } from '../../core/domain/repositories/repository.ts';
import { Scores } from '../../core/domain/review/questionnaire.ts';
import { fullStatement } from '../../core/domain/tasks/interface/section.ts';
import type { Task } from '../../core/domain/tasks/task.ts';
import { checkWindow, type TaskFilter } from '../../core/domain/tasks/task-filter.ts';
import type { State } from '../../core/domain/vocabulary.ts';
import type { RunResult } from '../../core/grading/contract.ts';
import { flagsOfGuards, guardsOf, type Guards } from '../../core/grading/guards.ts';
import type * as rows from '../generated/client.ts';
import { getRunResult } from './attempts.ts';
import { getChange, getEnvironment, toCandidate, toChange, toEnvironment } from './candidates.ts';
import type { Database } from './database.ts';
import { NOT_DROPPED } from './dropped.ts';
import { hasCalls } from './model-calls.ts';
import { getModelLabels } from './model-labels.ts';
import { candidatesWhere, repositoriesWhere } from './selectors.ts';
import { listSplits } from './splits.ts';
import { countMeasurements, findStrength } from './strength.ts';

/** A task without its patches and tests, so that those of a whole collection fit in memory. */
export interface TaskEntry {
  candidateId: number;
  id: string;
  repo: string;
  language: string;
  origin: string;
  license: string | null;
}

const PAGE_SIZE = 1000;

/** A collection's accepted tasks that pass a filter: by repository, and then highest number first. */
export async function* streamTasks(db: Database, collectionId: string, filter: TaskFilter = {}) {
  const { mergedSince, mergedUntil, acceptedSince, acceptedUntil, signal, repo, id, split, minStrength } = filter;
  const where: rows.Prisma.CandidateWhereInput = {
    ...candidatesWhere(collectionId, { stage: [LAST_STAGE], outcome: ['accepted'], id, split, origin: filter.origin }),
    ...(filter.reviewed && { review: { outcome: 'accepted' } }),
    ...(!filter.includeDropped && NOT_DROPPED),
    mergedAt: { gte: mergedSince, lte: mergedUntil },
    verdict: {
      signal: signal && { in: signal },
      createdAt: { gte: acceptedSince, lte: acceptedUntil },
      ...(minStrength !== undefined && { strength: { score: { gte: minStrength } } }),
    },
  };
  const repositories = await db.repository.findMany({
    where: {
      ...repositoriesWhere(collectionId, { repo }),
      candidates: { some: where },
    },
    select: { id: true, name: true, language: true, facts: true },
    orderBy: { key: 'asc' },
  });
  const allows = (wanted: string[] | undefined, value: string) =>
    wanted?.some((each) => each.toLowerCase() === value.toLowerCase()) ?? true;

  for (const { id: repositoryId, name, facts, ...repository } of repositories) {
    const { license } = RepositoryFacts.parse(facts);
    if (!allows(filter.license, license ?? 'unknown')) continue;
    let below: number | undefined;
    do {
      const page = await db.candidate.findMany({
        where: { ...where, repositoryId, number: { lt: below } },
        select: { id: true, publicId: true, number: true, origin: true },
        orderBy: { number: 'desc' },
        take: PAGE_SIZE,
      });
      for (const { id: candidateId, publicId, origin } of page) {
        const language = repository.language ?? (await getEnvironment(db, candidateId)).recipe.ecosystem;
        if (allows(filter.language, language))
          yield { candidateId, id: publicId, repo: name, language, origin, license };
      }
      below = page[PAGE_SIZE - 1]?.number;
    } while (below !== undefined);
  }
}

export async function findTasks(db: Database, collectionId: string, filter: TaskFilter = {}): Promise<TaskEntry[]> {
  const entries: TaskEntry[] = [];
  for await (const entry of streamTasks(db, collectionId, filter)) entries.push(entry);
  return entries;
}

export async function countTasks(db: Database, collectionId: string, filter: TaskFilter): Promise<number> {
  const tasks = streamTasks(db, collectionId, filter);
  let count = 0;
  while (!(await tasks.next()).done) count++;
  return count;
}

/** How many tasks are left out only because reviewers or judges dropped them. */
export async function countDropped(db: Database, collectionId: string, filter: TaskFilter): Promise<number> {
  const all = await countTasks(db, collectionId, { ...filter, includeDropped: true });
  return all - (await countTasks(db, collectionId, filter));
}

/** When the last of the tasks so far was accepted, up to `until`. */
export async function latestAcceptance(db: Database, collectionId: string, until: string | undefined): Promise<string> {
  const where = { candidate: { collectionId, stage: LAST_STAGE }, createdAt: { lte: until } };
  const { _max } = await db.verdict.aggregate({ where, _max: { createdAt: true } });
  return (_max.createdAt ?? new Date(0)).toISOString();
}

/** Refuses a filter with a split that does not exist, dates in the wrong order, or a strength that none can have. */
export async function checkFilter(db: Database, { id, name }: Collection, filter: TaskFilter): Promise<void> {
  checkWindow('merged', filter.mergedSince, filter.mergedUntil);
  checkWindow('accepted', filter.acceptedSince, filter.acceptedUntil);
  const names = [...(await listSplits(db, id)).map((split) => split.name), UNSPLIT_TASKS, ALL_TASKS];
  if (filter.split !== undefined && !names.includes(filter.split)) {
    throw new UsageError(`${name} has no split "${filter.split}". Choose from: ${names.join(', ')}.`);
  }
  const { minStrength } = filter;
  if (minStrength === undefined) return;
  if (!(minStrength >= 0 && minStrength <= 1)) throw new UsageError('The least test strength must be from 0 to 1.');
  if ((await countMeasurements(db, id, 'measured')) === 0) {
    throw new UsageError(`No task of ${name} has a test strength yet. Measure it with "taskmill strength ${name}".`);
  }
}

export async function chooseTasks(db: Database, collection: Collection, filter: TaskFilter): Promise<TaskEntry[]> {
  await checkFilter(db, collection, filter);
  return findTasks(db, collection.id, filter);
}

export async function getTask(db: Database, id: number): Promise<Task> {
  const { repository, change, environment, verdict, review, ...row } = await db.candidate.findUniqueOrThrow({
    where: { id },
    include: { repository: true, change: true, environment: true, verdict: true, review: true },
  });
  if (!change || !environment || !verdict) throw new Error(`${row.publicId} is accepted, but its record is incomplete`);
  const { origin, pull } = toCandidate(row);
  const harvested = toChange(change);
  const built = toEnvironment(environment);
  const guards = guardsOf(verdict);
  const hadModels = row.easyFor !== null || built.flags.includes('model-written-recipe') || (await hasCalls(db, id));
  return {
    ...built,
    id: row.publicId,
    repo: repository.name,
    language: repository.language ?? built.recipe.ecosystem,
    license: RepositoryFacts.parse(repository.facts).license,
    origin,
    pull,
    change: harvested,
    signal: verdict.signal,
    flags: [...harvested.flags, ...built.flags, ...flagsOfGuards(guards)],
    guards,
    tests: verdict,
    newNames: verdict.newNames,
    acceptedAt: verdict.createdAt.toISOString(),
    review: Scores.nullable().parse(review?.scores ?? null),
    modelLabels: hadModels ? await getModelLabels(db, id) : undefined,
    strength: await findStrength(db, id),
    results: await firstRunsOf(db, verdict),
  };
}

export async function firstRunsOf(db: Database, verdict: rows.Verdict): Promise<Record<State, RunResult>> {
  return {
    base: await getRunResult(db, verdict.baseRun),
    test: await getRunResult(db, verdict.testRun),
    fix: await getRunResult(db, verdict.fixRun),
  };
}

export async function getFingerprint(db: Database, candidateId: number): Promise<string> {
  return (await db.change.findUniqueOrThrow({ where: { candidateId }, select: { fingerprint: true } })).fingerprint;
}

export async function getNewNames(db: Database, candidateId: number): Promise<string[]> {
  return (await db.verdict.findUniqueOrThrow({ where: { candidateId }, select: { newNames: true } })).newNames;
}

export async function getFullStatement(db: Database, candidateId: number): Promise<string> {
  return fullStatement({ change: await getChange(db, candidateId), newNames: await getNewNames(db, candidateId) });
}

export function getListedTests(
  db: Database,
  candidateId: number,
): Promise<{ failToPass: string[]; passToPass: string[] }> {
  return db.verdict.findUniqueOrThrow({ where: { candidateId }, select: { failToPass: true, passToPass: true } });
}

export async function getGuards(db: Database, candidateId: number): Promise<Guards | null> {
  return guardsOf(await db.verdict.findUniqueOrThrow({ where: { candidateId }, select: { guards: true } }));
}
