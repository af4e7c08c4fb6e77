// A run is one model's part in one evaluation, which is what has a score.
import { HTTPException } from 'hono/http-exception';
import type { ScoredTask } from '../../../core/domain/evaluations/scores.ts';
import { resultsByModel, tasksByModel, type ModelResult } from '../../../operations/evaluations/results.ts';
import { findEvaluation, getEvaluatedTasks, type Evaluation } from '../../../prisma/store/evaluations.ts';
import type { RequestContext } from '../../context.ts';

export interface Run {
  evaluation: number;
  /** What selects it in a URL. */
  key: string;
  model: string;
  tasks: ScoredTask[];
  result: ModelResult;
}

export async function requireEvaluation(c: RequestContext, number: string): Promise<Evaluation> {
  const { db, collection } = c.var;
  const evaluation = /^\d{1,9}$/.test(number) && (await findEvaluation(db, collection.id, Number(number)));
  if (evaluation) return evaluation;
  throw new HTTPException(404, { message: `${collection.name} has no evaluation ${number}.` });
}

export async function runsOf(c: RequestContext, { id, number, intake }: Evaluation): Promise<Run[]> {
  const all = await getEvaluatedTasks(c.var.db, id);
  const own = new Map(tasksByModel(intake, all).map(({ model, tasks }) => [model, tasks]));
  return resultsByModel(intake, all, 1).map((result, i) => ({
    evaluation: number,
    key: `${number}.${i + 1}`,
    model: result.model ?? 'unnamed',
    tasks: own.get(result.model) ?? [],
    result,
  }));
}

export async function requireRun(c: RequestContext, key: string): Promise<Run> {
  const [number = ''] = key.split('.');
  const run = (await runsOf(c, await requireEvaluation(c, number))).find((each) => each.key === key);
  if (run) return run;
  throw new HTTPException(404, { message: `Evaluation ${number} has no such model.` });
}

export const titleOf = ({ evaluation, model }: Run) => `Evaluation ${evaluation}, ${model}`;

export function countAttempts({ tasks }: Run, outcome: 'pending' | 'errored'): number {
  return tasks.flatMap(({ attempts }) => attempts).filter((attempt) => attempt.outcome === outcome).length;
}
