// The attempts that a model did not make. Each counts as unresolved.
import { groupBy } from '../../util/groups.ts';
import { unique } from '../../util/text.ts';
import type { Absence, EvaluatedTask, Intake } from './evaluation.ts';

/** `id` is undefined for a row whose task is not among the selected. */
export interface Row {
  id: string | undefined;
  model: string | null;
}

/** A file counts as N attempts of a model if it has at least N rows for each of its tasks. A task that it lacks misses all N. */
export function absencesOf(files: readonly (readonly Row[])[], selected: readonly string[]): Absence[] {
  return unique(files.flat().map(({ model }) => model)).map((model) => ({
    model,
    ids: files.flatMap((file) => {
      const rows = file.filter((row) => row.model === model);
      if (rows.length === 0) return [];
      const byTask = groupBy(
        rows.flatMap(({ id }) => id ?? []),
        (id) => id,
      );
      const attempts = fewest([...byTask.values()].map(({ length }) => length));
      return selected.flatMap((id) => (byTask.has(id) ? [] : Array<string>(attempts).fill(id)));
    }),
  }));
}

/** Earlier releases stored no absences, so they are worked out: each row that is no duplicate counts as one file with its task. */
export function absencesIn(intake: Intake, tasks: readonly EvaluatedTask[]): Absence[] {
  if (intake.absent) return intake.absent;
  const duplicates = groupBy(intake.duplicates, (id) => id);
  const models = unique(tasks.flatMap(({ attempts }) => attempts.map(({ model }) => model)));
  if (models.length === 0) return [{ model: null, ids: intake.missing }];
  return models.map((model) => {
    const counts = tasks.map(({ id, attempts }) => {
      const rows = attempts.filter((attempt) => attempt.model === model).length;
      return { id, rows, files: rows === 0 ? 0 : Math.max(1, rows - (duplicates.get(id)?.length ?? 0)) };
    });
    const given =
      models.length === 1 ? intake.sources.length : counts.reduce((most, { files }) => Math.max(most, files), 1);
    const attempts = fewest(counts.flatMap(({ rows, files }) => (rows > 0 ? Math.floor(rows / files) : [])));
    const ids = counts.flatMap(({ id, files }) => Array<string>(Math.max(0, given - files) * attempts).fill(id));
    return { model, ids };
  });
}

/** One, where there is no count. */
function fewest(counts: readonly number[]): number {
  return counts.toSorted((a, b) => a - b)[0] ?? 1;
}

/** The selected tasks, each with one model's attempts and the number that it missed. */
export function tasksOfModel(tasks: readonly EvaluatedTask[], { model, ids }: Absence) {
  const absent = groupBy(ids, (id) => id);
  return tasks.map((task) => ({
    ...task,
    attempts: task.attempts.filter((attempt) => attempt.model === model),
    absent: absent.get(task.id)?.length ?? 0,
  }));
}
