import type { z } from 'zod';
import type { Config } from '../../core/domain/collections/config.ts';
import type { Task } from '../../core/domain/tasks/task.ts';

export interface ExportFile {
  path: string;
  content: Buffer;
  isExecutable?: boolean;
}

export interface ExportContext {
  /** The grader's files, for a format that carries it. */
  grader: ExportFile[];
  config: Config;
  /** For a format that runs the agent too: whether it may reach the network. */
  agentNetwork: boolean;
}

/** A dataset with a row for each task. The same task must always give the same row. */
export interface RowFormat<Row extends z.ZodObject = z.ZodObject> {
  /** Gives a Parquet file its columns, even where every value is empty. */
  schema: Row;
  row(task: Task, context: ExportContext): z.infer<Row>;
}

/** A dataset with a folder for each task. */
export interface FolderFormat {
  /** The file that marks a task's folder. */
  marker: string;
  /** Where the build context goes in it. */
  contextFolder: string;
  files(task: Task, context: ExportContext): ExportFile[];
}

export type Format = RowFormat | FolderFormat;

export function textFile(path: string, text: string): ExportFile {
  return { path, content: Buffer.from(text), isExecutable: text.startsWith('#!') };
}
