import type { Collection } from '../../core/domain/collections/collection.ts';
import { absencesIn, tasksOfModel } from '../../core/domain/evaluations/absences.ts';
import {
  outcomeOf,
  type EvaluatedTask,
  type Intake,
  type PredictionOutcome,
} from '../../core/domain/evaluations/evaluation.ts';
import { scoresOf } from '../../core/domain/evaluations/scores.ts';
import { scoreTrajectory, summariseTrajectories } from '../../core/domain/evolution/scores.ts';
import { spendingOf, type Spending } from '../../core/models/spending.ts';
import type { Database } from '../../prisma/store/database.ts';
import { getEvaluatedTasks, type Evaluation } from '../../prisma/store/evaluations.ts';
import { BUDGETS, getRoleSpending } from '../../prisma/store/model-calls.ts';
import { moveEasyTasks } from '../../prisma/store/splits.ts';

export interface EvaluationResults {
  tasks: EvaluatedTask[];
  spending: Spending | undefined;
  hasErrors: boolean;
  /** No prediction is pending or errored. */
  isComplete: boolean;
  /** How many easy tasks were moved to each split, if that was asked for and the evaluation is complete. */
  moved: Record<string, number> | undefined;
}

/** With `moveEasy`, also moves the tasks that every attempt resolved out of their split. */
export async function concludeEvaluation(
  db: Database,
  collection: Collection,
  { id, intake }: Evaluation,
  { moveEasy }: { moveEasy?: boolean },
): Promise<EvaluationResults> {
  const tasks = await getEvaluatedTasks(db, id);
  const outcomes = new Set(tasks.flatMap(({ attempts }) => attempts.map(({ outcome }) => outcome)));
  const spending = spendingOf(await getRoleSpending(db, collection.id, BUDGETS.evaluation(id)), tasks.length);
  const hasErrors = outcomes.has('errored');
  // Nothing moves before the end, because the same command must choose the same tasks to resume the evaluation.
  const isComplete = !hasErrors && !outcomes.has('pending');
  const unproven = new Set([...absencesIn(intake, tasks).flatMap(({ ids }) => ids), ...outdatedIn(tasks)]);
  const moved = moveEasy && isComplete ? await moveEasyTasks(db, id, unproven) : undefined;
  return { tasks, spending, hasErrors, isComplete, moved };
}

/** The ids of the tasks that have a prediction, by outcome. */
export function idsByOutcome(tasks: readonly EvaluatedTask[]) {
  const having = (outcome: PredictionOutcome) =>
    tasks.filter((task) => task.attempts.length > 0 && outcomeOf(task) === outcome).map(({ id }) => id);
  return {
    resolved: having('resolved'),
    unresolved: having('unresolved'),
    notApplied: having('not-applied'),
    errored: having('errored'),
    pending: having('pending'),
  };
}

export function outdatedIn(tasks: readonly EvaluatedTask[]): string[] {
  return tasks.filter(({ isOutdated }) => isOutdated).map(({ id }) => id);
}

/** Each model that has a part in an evaluation, by name, with its own attempts at every task. */
export function tasksByModel(intake: Intake, tasks: readonly EvaluatedTask[]) {
  const byName = absencesIn(intake, tasks).toSorted((a, b) => ((a.model ?? '') < (b.model ?? '') ? -1 : 1));
  return byName.map((absence) => ({ model: absence.model, absent: absence.ids, tasks: tasksOfModel(tasks, absence) }));
}

export function resultsByModel(intake: Intake, tasks: readonly EvaluatedTask[], gamma: number) {
  const hasRounds = tasks.some(({ attempts }) => attempts.some(({ trajectory }) => trajectory));
  return tasksByModel(intake, tasks).map(({ model, absent, tasks: own }) => {
    const ended = own.flatMap(({ attempts }) =>
      attempts.flatMap(({ grade, trajectory }) => (grade && trajectory) ?? []),
    );
    const trajectories = ended.map((trajectory) => scoreTrajectory(trajectory, gamma));
    return {
      model,
      ...idsByOutcome(own),
      missing: own.filter(({ attempts }) => attempts.length === 0).map(({ id }) => id),
      absent,
      scores: scoresOf(own),
      evolution: hasRounds ? summariseTrajectories(trajectories, absent.length) : undefined,
    };
  });
}
export type ModelResult = ReturnType<typeof resultsByModel>[number];
