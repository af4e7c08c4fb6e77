import { ALL_TASKS, companionOf, drawSplit, UNSPLIT_TASKS } from '../../core/domain/collections/split.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { groupBy } from '../../core/util/groups.ts';
import { plural, unique } from '../../core/util/text.ts';
import type { Database } from '../../prisma/store/database.ts';
import { listSplits, saveSplit, type Split } from '../../prisma/store/splits.ts';
import { countDropped, findTasks, type TaskEntry } from '../../prisma/store/tasks.ts';
import { plain, print, printJson, say, table } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

interface Options {
  size: number;
  seed?: number;
  redraw?: boolean;
  json?: boolean;
}

export async function run(collection: string, name: string, { size, seed, redraw, json }: Options): Promise<void> {
  if (name === ALL_TASKS || name === UNSPLIT_TASKS || name.endsWith(companionOf('')))
    throw new UsageError(`"${name}" has a meaning in --split. Choose another name.`);
  await withCollection(collection, async ({ db }, { id }) => {
    const known = (await listSplits(db, id)).find((split) => split.name === name);
    const split = { name, size, seed: seed ?? known?.seed ?? 0 };
    if (!known || redraw) await draw(db, id, split);
    else if (known.size !== size || known.seed !== split.seed) {
      throw new UsageError(
        `${name} was drawn with --size ${known.size} --seed ${known.seed}. Choose another name, or replace it with --redraw.`,
      );
    }

    const tasks = await findTasks(db, id, { split: name });
    const withheld = (await tasksOfSameRepositories(db, id, tasks)).length - tasks.length;
    const rest = (await findTasks(db, id, { split: UNSPLIT_TASKS })).length;
    const dropped = await countDropped(db, id, {});
    if (dropped > 0) say(`Left out ${plural(dropped, 'task')} that reviewers or judges dropped.`);
    const languages = [...groupBy(tasks, ({ language }) => language)].map(([language, own]) => ({
      language,
      tasks: own.length,
      repos: unique(own.map(({ repo }) => repo)),
    }));
    if (json) {
      await printJson({
        collection,
        split: name,
        size,
        seed: split.seed,
        tasks: tasks.map((task) => task.id),
        languages,
        withheld,
        rest,
        dropped,
      });
      return;
    }
    await print([
      `${name}: ${plural(tasks.length, 'task')}, drawn with seed ${split.seed}`,
      ...table(
        languages.map(({ language, tasks: count, repos }) => [plain(`  ${language}`), String(count), repos.join(', ')]),
      ),
      `${plural(withheld, 'further task')} of these repositories withheld; ${plural(rest, 'task')} in the rest.`,
    ]);
  });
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
