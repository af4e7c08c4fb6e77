import type { Collection } from '../core/domain/collections/collection.ts';
import { companionOf, drawSplit, UNSPLIT_TASKS } from '../core/domain/collections/split.ts';
import { UsageError } from '../core/domain/errors.ts';
import { groupBy } from '../core/util/groups.ts';
import { plural, unique } from '../core/util/text.ts';
import type { Database } from '../prisma/store/database.ts';
import { listSplits, saveSplit, type Split } from '../prisma/store/splits.ts';
import { countDropped, findTasks, type TaskEntry } from '../prisma/store/tasks.ts';

export interface SplitRequest {
  size: number;
  seed?: number;
  /** Replaces a split of this name. */
  redraw?: boolean;
}

/** Draws a split, unless the same one has been drawn before, and says what it holds. */
export async function splitTasks(db: Database, { id }: Collection, name: string, { size, seed, redraw }: SplitRequest) {
  const known = (await listSplits(db, id)).find((split) => split.name === name);
  const split = { name, size, seed: seed ?? known?.seed ?? 0 };
  if (!known || redraw) await draw(db, id, split);
  else if (known.size !== size || known.seed !== split.seed) {
    throw new UsageError(
      `${name} was drawn with --size ${known.size} --seed ${known.seed}. Choose another name, or replace it with --redraw.`,
    );
  }

  const tasks = await findTasks(db, id, { split: name });
  return {
    split: name,
    size,
    seed: split.seed,
    tasks: tasks.map((task) => task.id),
    languages: [...groupBy(tasks, ({ language }) => language)].map(([language, own]) => ({
      language,
      tasks: own.length,
      repos: unique(own.map(({ repo }) => repo)),
    })),
    /** The other tasks of the split's repositories, which are in no split and not in the rest. */
    withheld: (await tasksOfSameRepositories(db, id, tasks)).length - tasks.length,
    rest: (await findTasks(db, id, { split: UNSPLIT_TASKS })).length,
    dropped: await countDropped(db, id, {}),
  };
}

async function draw(db: Database, collectionId: string, split: Split): Promise<void> {
  const own = await tasksOfSameRepositories(db, collectionId, [
    ...(await findTasks(db, collectionId, { split: split.name, includeDropped: true })),
    ...(await findTasks(db, collectionId, { split: companionOf(split.name), includeDropped: true })),
  ]);
  const free = [...own, ...(await findTasks(db, collectionId, { split: UNSPLIT_TASKS }))];
  if (free.length < split.size) {
    throw new UsageError(
      `Only ${plural(free.length, 'accepted task')} can be drawn. Give a smaller --size, or collect more.`,
    );
  }
  const drawn = drawSplit(free, split.size, split.seed);
  await saveSplit(
    db,
    collectionId,
    split,
    drawn.map(({ candidateId }) => candidateId),
  );
}

function tasksOfSameRepositories(db: Database, collectionId: string, tasks: TaskEntry[]): Promise<TaskEntry[]> {
  return findTasks(db, collectionId, { repo: unique(tasks.map(({ repo }) => repo)) });
}
