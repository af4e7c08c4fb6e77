import type { Config } from '../config.ts';
import type { Task } from '../task.ts';

export interface ExportContext {
  /** The grader's files, for a format that carries it. */
  grader: { path: string; content: Buffer }[];
  limits: Config['tests'];
}

/** Makes one row of a JSONL dataset. The same task must always give the same row. */
export type Format = (task: Task, context: ExportContext) => object;
