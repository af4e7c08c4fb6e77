import { isAbsolute, relative } from 'node:path';
import { graderFiles } from '../../activities/runs/grader-files.ts';
import type { Collection } from '../../core/domain/collections/collection.ts';
import { ALL_TASKS, UNSPLIT_TASKS } from '../../core/domain/collections/split.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { factsOf } from '../../core/domain/tasks/facts.ts';
import { flagsOf, type TaskFilter } from '../../core/domain/tasks/task-filter.ts';
import { plural } from '../../core/util/text.ts';
import { CardTally, datasetCard } from '../../datasets/exporters/card.ts';
import { FORMATS } from '../../datasets/exporters/index.ts';
import type { FormatName } from '../../datasets/exporters/names.ts';
import {
  writeBuildContexts,
  writeFolderDataset,
  writeRowDataset,
  type Dataset,
} from '../../datasets/output/datasets.ts';
import { Outputs } from '../../datasets/output/outputs.ts';
import { packageVersion } from '../../infra/package-files.ts';
import { recheckTasks } from '../../operations/export/recheck.ts';
import { writeSweCi } from '../../operations/export/swe-ci.ts';
import { openTaskSource, type TaskSource } from '../../operations/export/task-source.ts';
import type { Database } from '../../prisma/store/database.ts';
import { getFunnel } from '../../prisma/store/funnel.ts';
import { hasModelLabels } from '../../prisma/store/model-labels.ts';
import { checkFilter, countDropped, countTasks, latestAcceptance, streamTasks } from '../../prisma/store/tasks.ts';
import { interruption } from '../interrupt.ts';
import { sayDropped } from '../output/dropped.ts';
import { printJson, say } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

interface Options extends TaskFilter {
  format: FormatName;
  out: string;
  contexts?: string;
  push?: string;
  agentNetwork?: boolean;
  force?: boolean;
  json?: boolean;
}

export async function run(name: string, options: Options): Promise<void> {
  const { out, contexts, push, json } = options;
  const format = options.format === 'swe-ci' ? undefined : FORMATS[options.format];
  checkPlaces(options, !format || 'files' in format);

  await withCollection(name, async (session, collection) => {
    const { db } = session;
    if (!format !== (collection.settings.kind === 'evolution')) {
      throw new UsageError('swe-ci is the format for a collection of the kind evolution, and its only one.');
    }
    const chosen = { ...options, split: options.split ?? UNSPLIT_TASKS };
    await checkFilter(db, collection, chosen);
    // The tasks are read more than once, and a running collection must give the same ones each time.
    const filter = { ...chosen, acceptedUntil: await latestAcceptance(db, collection.id, options.acceptedUntil) };
    const signal = interruption();
    const need = push || !format ? 'copied' : contexts ? 'none' : 'named';
    await recheckTasks(session, { collection, filter, need }, signal);
    const isEmpty = (await streamTasks(db, collection.id, filter).next()).done;
    const outputs = new Outputs(session.settings.home, { force: options.force, isEmpty });
    if (contexts) {
      const source = await openTaskSource(session, undefined, signal);
      await writeBuildContexts(await datasetOf(db, collection, filter, source, outputs, options), contexts);
    }
    const dataset = await datasetOf(
      db,
      collection,
      filter,
      await openTaskSource(session, push, signal),
      outputs,
      options,
    );
    const { path, card } = await (!format
      ? writeSweCi(session, dataset, out, signal)
      : 'files' in format
        ? writeFolderDataset(dataset, format, out)
        : writeRowDataset(dataset, format, out));

    const { tasks } = dataset.tally;
    const setAside = options.split ? 0 : (await countTasks(db, collection.id, { ...filter, split: ALL_TASKS })) - tasks;
    if (setAside > 0) say(`Left out ${plural(setAside, 'task')} that splits have set aside; see --split.`);
    const dropped = await countDropped(db, collection.id, filter);
    sayDropped(dropped);
    const isJudged = collection.settings.config.models.judges && !options.reviewed;
    const unkept = isJudged ? tasks - (await countTasks(db, collection.id, { ...filter, reviewed: true })) : 0;
    if (unkept > 0) say(`This has ${plural(unkept, 'task')} that review has not kept; --reviewed leaves those out.`);
    if (out === '-') return;
    if (json) await printJson({ collection: name, format: options.format, path, tasks, card, setAside, dropped });
    else say(`Wrote ${plural(tasks, 'task')} to ${path}${card ? `, and its card to ${card}` : ''}.`);
  });
}

function checkPlaces({ format, out, contexts, push, agentNetwork }: Options, isFolder: boolean): void {
  if (format === 'swe-ci' && (contexts ?? push))
    throw new UsageError('swe-ci holds its images. Leave out --contexts and --push.');
  if (isFolder && (out === '-' || /\.(?:jsonl?|parquet)$/i.test(out))) {
    throw new UsageError(`${format} has a folder for each task. Give a folder as --out.`);
  }
  if (isFolder && contexts) throw new UsageError(`${format} has its build contexts already. Leave out --contexts.`);
  if (format !== 'harbor' && agentNetwork) throw new UsageError('--agent-network goes with --format harbor.');
  const way = contexts && out !== '-' ? relative(contexts, out) : '..';
  if (!way.startsWith('..') && !isAbsolute(way))
    throw new UsageError('--contexts is replaced whole. Put --out outside it.');
}

async function datasetOf(
  db: Database,
  collection: Collection,
  filter: TaskFilter,
  source: TaskSource,
  outputs: Outputs,
  options: Options,
): Promise<Dataset & { tally: CardTally }> {
  const { id, name, settings } = collection;
  const tally = new CardTally();
  return {
    name,
    tally,
    outputs,
    hasModels: await hasModelLabels(db, id),
    context: { grader: await graderFiles(), config: settings.config, agentNetwork: options.agentNetwork ?? false },
    async *tasks() {
      for await (const entry of streamTasks(db, id, filter)) {
        const task = await source.task(entry);
        tally.add(entry, factsOf(task).warnings);
        if (task.modelLabels) tally.modelLabelled++;
        yield { task, candidateId: entry.candidateId, buildContext: () => source.buildContext(entry, task) };
      }
    },
    card: async (dataFile) =>
      datasetCard({
        collection: name,
        format: options.format,
        version: packageVersion(),
        dataFile,
        tally,
        selection: flagsOf(options),
        isPushed: options.push !== undefined,
        funnel: await getFunnel(db, id),
      }),
  };
}
