// Which tasks an export of one or more collections holds.
import type { Collection } from '../../core/domain/collections/collection.ts';
import { ALL_TASKS, UNSPLIT_TASKS } from '../../core/domain/collections/split.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { KIND_FACTS } from '../../core/domain/kinds.ts';
import type { TaskFilter } from '../../core/domain/tasks/task-filter.ts';
import type { Database } from '../../prisma/store/database.ts';
import { listSplits, listWithheld } from '../../prisma/store/splits.ts';
import {
  checkFilter,
  getFingerprint,
  latestAcceptance,
  streamTasks,
  type TaskEntry,
} from '../../prisma/store/tasks.ts';

export interface Source {
  collection: Collection;
  filter: TaskFilter;
}

export async function chooseSources(
  db: Database,
  collections: readonly Collection[],
  given: TaskFilter,
): Promise<Source[]> {
  const [first] = collections as [Collection];
  // Tasks with statements have the same fields, whatever they are made from.
  const hasStatement = ({ settings }: Collection) => KIND_FACTS[settings.kind].hasStatement;
  const other = collections.find((each) => hasStatement(each) !== hasStatement(first));
  if (other) throw new UsageError(`${first.name} and ${other.name} are of different kinds. Export them apart.`);

  const { split = UNSPLIT_TASKS } = given;
  const having: Collection[] = [];
  for (const collection of collections) {
    const names = [UNSPLIT_TASKS, ALL_TASKS, ...(await listSplits(db, collection.id)).map(({ name }) => name)];
    if (names.includes(split)) having.push(collection);
  }
  await checkFilter(db, having[0] ?? first, { ...given, split });
  // The tasks are read more than once, and a running collection must give the same ones each time.
  const sources = having.map(async (collection) => ({
    collection,
    filter: { ...given, split, acceptedUntil: await latestAcceptance(db, collection.id, given.acceptedUntil) },
  }));
  return Promise.all(sources);
}

/**
 * Each source's tasks in turn. One is left out if an earlier source gave its id or its fix, or if the rest is asked for
 * and any of the collections has set its repository aside.
 */
export async function* tasksOf(
  db: Database,
  sources: readonly Source[],
  onLeftOut?: (why: 'duplicate' | 'set-aside') => void,
): AsyncGenerator<TaskEntry & Source> {
  const unsplit = sources.filter(({ filter }) => filter.split === UNSPLIT_TASKS);
  const withheld = await listWithheld(
    db,
    unsplit.map(({ collection }) => collection.id),
  );
  const given = new Set<string>();
  for (const source of sources) {
    for await (const entry of streamTasks(db, source.collection.id, source.filter)) {
      const repo = entry.repo.toLowerCase();
      const keys =
        sources.length > 1 ? [entry.id.toLowerCase(), `${repo} ${await getFingerprint(db, entry.candidateId)}`] : [];
      const why = withheld.has(repo) ? 'set-aside' : keys.some((key) => given.has(key)) && 'duplicate';
      for (const key of keys) given.add(key);
      if (why) onLeftOut?.(why);
      else yield { ...entry, ...source };
    }
  }
}
