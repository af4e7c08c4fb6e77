import { isAbsolute, relative } from 'node:path';
import { graderFiles } from '../../activities/grader-files.ts';
import type { Collection } from '../../core/collection.ts';
import { UsageError } from '../../core/errors.ts';
import { factsOf } from '../../core/facts.ts';
import { datasetCard, type CardEntry } from '../../core/formats/card.ts';
import { FORMATS } from '../../core/formats/index.ts';
import type { FormatName } from '../../core/formats/names.ts';
import { ALL_TASKS, UNSPLIT_TASKS } from '../../core/split.ts';
import { flagsOf, type TaskFilter } from '../../core/task-filter.ts';
import { plural } from '../../core/text.ts';
import { packageVersion } from '../../infra/package-files.ts';
import type { Database } from '../../prisma/store/database.ts';
import { getFunnel } from '../../prisma/store/funnel.ts';
import { chooseTasks, findTasks, type TaskEntry } from '../../prisma/store/tasks.ts';
import { writeBuildContexts, writeFolderDataset, writeRowDataset, type Dataset } from '../export/datasets.ts';
import { openTaskSource, type TaskSource } from '../export/task-source.ts';
import { interruption } from '../interrupt.ts';
import { printJson, say } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

interface Options extends TaskFilter {
  format: FormatName;
  out: string;
  contexts?: string;
  push?: string;
  agentNetwork?: boolean;
  json?: boolean;
}

export async function run(name: string, options: Options): Promise<void> {
  const { out, contexts, push, json } = options;
  const format = FORMATS[options.format];
  checkPlaces(options, 'files' in format);

  await withCollection(name, async (session, collection) => {
    const { db } = session;
    const entries = await chooseTasks(db, collection, { ...options, split: options.split ?? UNSPLIT_TASKS });
    const signal = interruption();
    if (contexts) {
      const source = await openTaskSource(session, undefined, signal);
      await writeBuildContexts(await datasetOf(db, collection, entries, source, options), contexts);
    }
    const dataset = await datasetOf(db, collection, entries, await openTaskSource(session, push, signal), options);
    const { path, card } = await ('files' in format
      ? writeFolderDataset(dataset, format, out)
      : writeRowDataset(dataset, format, out));

    const all = options.split ? entries : await findTasks(db, collection.id, { ...options, split: ALL_TASKS });
    const setAside = all.length - entries.length;
    if (setAside > 0) say(`Left out ${plural(setAside, 'task')} that splits have set aside; see --split.`);
    if (out === '-') return;
    if (json)
      await printJson({ collection: name, format: options.format, path, tasks: entries.length, card, setAside });
    else say(`Wrote ${plural(entries.length, 'task')} to ${path}${card ? `, and its card to ${card}` : ''}.`);
  });
}

function checkPlaces({ format, out, contexts, agentNetwork }: Options, isFolder: boolean): void {
  if (isFolder && (out === '-' || /\.(?:jsonl?|parquet)$/i.test(out))) {
    throw new UsageError(`${format} has a folder for each task. Give a folder as --out.`);
  }
  if (isFolder && contexts) throw new UsageError(`${format} has its build contexts already. Leave out --contexts.`);
  if (!isFolder && agentNetwork) throw new UsageError('--agent-network goes with --format harbor.');
  const way = contexts && out !== '-' ? relative(contexts, out) : '..';
  if (!way.startsWith('..') && !isAbsolute(way))
    throw new UsageError('--contexts is replaced whole. Put --out outside it.');
}

async function datasetOf(
  db: Database,
  collection: Collection,
  entries: TaskEntry[],
  source: TaskSource,
  options: Options,
): Promise<Dataset> {
  const { id, name, settings } = collection;
  const tasks: CardEntry[] = [];
  return {
    name,
    context: { grader: await graderFiles(), config: settings.config, agentNetwork: options.agentNetwork ?? false },
    async *tasks() {
      for (const entry of entries) {
        const task = await source.task(entry);
        tasks.push({ ...entry, warnings: factsOf(task).warnings });
        yield { task, buildContext: () => source.buildContext(entry, task) };
      }
    },
    card: async (dataFile) =>
      datasetCard({
        ...{ collection: name, format: options.format, version: packageVersion(), dataFile, tasks },
        ...{ selection: flagsOf(options), isPushed: options.push !== undefined, funnel: await getFunnel(db, id) },
      }),
  };
}
