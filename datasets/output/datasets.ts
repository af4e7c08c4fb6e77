import { existsSync } from 'node:fs';
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { write } from '../../cli/output/terminal.ts';
import type { Task } from '../../core/domain/tasks/task.ts';
import { cardMark } from '../exporters/card.ts';
import type { ExportContext, ExportFile, FolderFormat, RowFormat } from '../exporters/format.ts';
import { CARD, checkIsExport, type Outputs } from './outputs.ts';
import { jsonLines, writeRows } from './rows.ts';
import { writeFiles } from './write-whole.ts';

export interface Dataset {
  name: string;
  context: ExportContext;
  outputs: Outputs;
  /** Whether models have had any part in the collection. Only then do its rows have `model_labels`. */
  hasModels: boolean;
  tasks(): AsyncIterable<{ task: Task; candidateId: number; buildContext(): Promise<ExportFile[]> }>;
  /** Ask for it once the tasks have been read. */
  card(dataFile?: string): Promise<string>;
}

export interface Written {
  path: string;
  card: string | null;
}

export async function writeRowDataset(dataset: Dataset, format: RowFormat, out: string): Promise<Written> {
  async function* rows() {
    for await (const { task } of dataset.tasks()) {
      const row = format.row(task, dataset.context);
      yield dataset.hasModels ? { ...row, model_labels: row.model_labels ?? null } : row;
    }
  }
  const schema = dataset.hasModels ? format.schema : format.schema.omit({ model_labels: true });
  if (out === '-') {
    for await (const line of jsonLines(rows())) await write(line);
    return { path: out, card: null };
  }
  const found = await stat(out).catch(() => undefined);
  // Renaming over a device or a pipe would replace it.
  if (found && !found.isFile() && !found.isDirectory()) {
    await writeRows(out, out, schema, rows());
    return { path: out, card: null };
  }

  const path = out.endsWith('/') || found?.isDirectory() ? join(out, `${dataset.name}.jsonl`) : out;
  const readme = join(dirname(path), CARD);
  const card = (await isFreeFor(readme, basename(path))) ? readme : `${path}.${CARD}`;
  await dataset.outputs.check(path);
  await dataset.outputs.check(card);
  await dataset.outputs.write(path, (partial) => writeRows(partial, path, schema, rows()));
  await dataset.outputs.write(card, async (partial) => writeFile(partial, await dataset.card(basename(path))));
  return { path, card };
}

export async function writeFolderDataset(dataset: Dataset, format: FolderFormat, out: string): Promise<Written> {
  await checkIsExport(out, format.marker);
  await dataset.outputs.write(out, async (partial) => {
    await mkdir(partial);
    for await (const each of dataset.tasks()) {
      const folder = join(partial, each.task.id);
      await writeFiles(join(folder, format.contextFolder), await each.buildContext());
      await writeFiles(folder, format.files(each.task, dataset.context));
    }
    await writeFile(join(partial, CARD), await dataset.card());
  });
  return { path: out, card: join(out, CARD) };
}

export async function writeBuildContexts(dataset: Dataset, out: string): Promise<void> {
  await checkIsExport(out, 'Dockerfile');
  await dataset.outputs.write(out, async (partial) => {
    await mkdir(partial);
    for await (const each of dataset.tasks()) await writeFiles(join(partial, each.task.id), await each.buildContext());
  });
}

/** Somebody's own README, or another dataset's card, is never written over. */
async function isFreeFor(readme: string, dataFile: string): Promise<boolean> {
  return !existsSync(readme) || (await readFile(readme, 'utf8')).includes(cardMark(dataFile));
}
