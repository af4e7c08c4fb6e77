import { ALL_TASKS, companionOf, UNSPLIT_TASKS } from '../../core/domain/collections/split.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { plural } from '../../core/util/text.ts';
import { splitTasks, type SplitRequest } from '../../operations/split.ts';
import { print, printJson, sanitize, say, table } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

export async function run(
  collectionName: string,
  name: string,
  options: SplitRequest & { json?: boolean },
): Promise<void> {
  if (name === ALL_TASKS || name === UNSPLIT_TASKS || name.endsWith(companionOf(''))) {
    throw new UsageError(`"${name}" has a meaning in --split. Choose another name.`);
  }
  await withCollection(collectionName, async ({ db }, collection) => {
    const split = await splitTasks(db, collection, name, options);
    const { tasks, seed, languages, withheld, rest, dropped } = split;
    if (dropped > 0) say(`Left out ${plural(dropped, 'task')} that reviewers or judges dropped.`);
    if (options.json) return printJson({ collection: collectionName, ...split });
    return print([
      `${name}: ${plural(tasks.length, 'task')}, drawn with seed ${seed}`,
      ...table(
        languages.map(({ language, tasks: count, repos }) => [
          sanitize(`  ${language}`),
          String(count),
          repos.join(', '),
        ]),
      ),
      `${plural(withheld, 'further task')} of these repositories withheld; ${plural(rest, 'task')} in the rest.`,
    ]);
  });
}
