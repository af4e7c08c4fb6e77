import { settingsFor, type Collection } from '../../core/domain/collections/collection.ts';
import { DEFAULT_KIND } from '../../core/domain/kinds.ts';
import type { RepositorySpec } from '../../core/domain/repositories/repository.ts';
import type { ListedPull } from '../../datasets/readers/pull-list.ts';
import { measure, yieldsOf, type MeasuredPull } from '../../datasets/readers/yield.ts';
import { findCollection, openCollection } from '../../prisma/store/collections.ts';
import type { Database } from '../../prisma/store/database.ts';
import { getPullOutcome } from '../../prisma/store/pull-outcomes.ts';
import { changedConfig, type ConfigChanges } from '../config.ts';
import type { JobOptions } from '../jobs/run-job.ts';
import type { Session } from '../session.ts';
import { runCollection, type CollectionRun } from './run.ts';

interface BenchmarkRequest extends JobOptions {
  pulls: ListedPull[];
  /** A git copy of each repository that the list names. */
  copies: RepositorySpec[];
  changes: ConfigChanges;
}

/** Collects just the listed pull requests. */
export async function benchmark(session: Session, name: string, request: BenchmarkRequest): Promise<CollectionRun> {
  const { db } = session;
  const { pulls, copies, changes, detach, monitor } = request;
  const repositories = copies.map((copy) => ({
    ...copy,
    pulls: pulls.filter(({ repo }) => repo.toLowerCase() === copy.name.toLowerCase()).map(({ number }) => number),
  }));
  const known = await findCollection(db, name);
  const before = settingsFor(known, DEFAULT_KIND);
  const settings = { ...before, config: changedConfig(before.config, changes) };
  const open = () => openCollection(db, { name, settings, repositories });
  return runCollection(session, { detach, monitor, known, settings, needsGitHub: false, open });
}

/** How many of the listed pull requests became tasks, and what became of each. */
export async function measureYield(db: Database, { id }: Collection, listed: readonly ListedPull[]) {
  const pulls: MeasuredPull[] = [];
  for (const pull of listed) pulls.push(measure(pull, await getPullOutcome(db, id, pull)));
  return { yields: yieldsOf(pulls), pulls };
}
