import type { Collection } from '../../core/domain/collections/collection.ts';
import { total } from '../../core/domain/collections/funnel.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { KIND_FACTS } from '../../core/domain/kinds.ts';
import type { TaskFilter } from '../../core/domain/tasks/task-filter.ts';
import { plural } from '../../core/util/text.ts';
import type { Database } from '../../prisma/store/database.ts';
import { countPredictions, openEvaluation, type Evaluation } from '../../prisma/store/evaluations.ts';
import { findUnchecked } from '../../prisma/store/rechecks.ts';
import { chooseTasks, countDropped, findTasks } from '../../prisma/store/tasks.ts';
import { evaluationJob } from '../../workers/control.ts';
import type { ConfigChanges } from '../config.ts';
import { chooseArchitecture } from '../jobs/architecture.ts';
import { runJob, type JobEnding, type JobOptions } from '../jobs/run-job.ts';
import { modelSetupFor } from '../models.ts';
import { logDropped, type Progress } from '../progress.ts';
import type { Session } from '../session.ts';
import { matchPredictions, predictionsToWrite, type PredictionSource } from './predictions.ts';

interface EvaluateRequest extends JobOptions {
  filter: TaskFilter;
  /** The patches to grade, or how many the configured models are to write for each task. */
  from: { sources: PredictionSource[] } | { attempts: number; changes: ConfigChanges };
  /** Starts a new evaluation, even if one of the same predictions is unfinished. */
  afresh?: boolean;
}

export interface EvaluationRun {
  evaluation: Evaluation;
  ending: JobEnding;
  /** The ids of the tasks that pass the filter. */
  taskIds: string[];
  predictions: number;
}

export async function evaluate(
  session: Session,
  collection: Collection,
  request: EvaluateRequest,
): Promise<EvaluationRun> {
  const { db, settings, log } = session;
  const { id, name } = collection;
  const { filter, from, afresh = false, detach, monitor } = request;
  const chosen = await chooseTasks(db, collection, filter);
  logDropped(log, await countDropped(db, id, filter));
  if (chosen.length === 0) {
    throw new UsageError(
      `${name} has no accepted task to evaluate on. See "taskmill funnel ${name}", and any filters.`,
    );
  }
  const { solverRoles } = KIND_FACTS[collection.settings.kind];
  const { predictions, ...given } =
    'sources' in from
      ? await matchPredictions(db, from.sources, await findTasks(db, id, { includeDropped: true }), chosen)
      : predictionsToWrite(
          modelSetupFor(settings, collection, solverRoles, { ...from, detach }),
          chosen,
          from.attempts,
        );

  const needsDocker = predictions.length > 0;
  const { evaluation, ending } = await runJob(session, { detach, monitor, needsDocker }, async (sandbox) => {
    const architecture = await chooseArchitecture(db, collection, { sandbox });
    const opened = await openEvaluation(db, id, predictions, { ...given, afresh });
    const title = `evaluation ${opened.number} of ${name}`;
    if (opened.isResumed) log(`Going on with ${title}, which has the same predictions and is unfinished.`);
    return {
      evaluation: opened,
      job: evaluationJob(id, opened.id),
      architecture,
      title,
      followWith: `taskmill evaluate ${name} --report ${opened.number}`,
      resumeWith: 'the same command',
      progress: () => progressOf(db, opened),
    };
  });
  return { evaluation, ending, taskIds: chosen.map((task) => task.id), predictions: predictions.length };
}

async function progressOf(db: Database, { id }: Evaluation): Promise<Progress> {
  const { pending = 0, ...done } = await countPredictions(db, id);
  const counts = Object.entries(done).map(([outcome, count]) => `, ${count} ${outcome}`);
  const unchecked = await findUnchecked(db, { predictions: { some: { evaluationId: id, outcome: 'pending' } } });
  return {
    line: `graded ${total(done)} of ${plural(total(done) + pending, 'prediction')}${counts.join('')}`,
    note: unchecked.length > 0 ? `${plural(unchecked.length, 'task')} from another grader still to check` : undefined,
  };
}
