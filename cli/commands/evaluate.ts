import type { Collection } from '../../core/collection.ts';
import { UsageError } from '../../core/errors.ts';
import { total } from '../../core/funnel.ts';
import type { TaskFilter } from '../../core/task-filter.ts';
import { abridged, plural } from '../../core/text.ts';
import type { Database } from '../../prisma/store/database.ts';
import {
  countPredictions,
  findEvaluation,
  getEvaluatedTasks,
  getPredictionLogs,
  openEvaluation,
  type Evaluation,
} from '../../prisma/store/evaluations.ts';
import { chooseTasks, findTasks } from '../../prisma/store/tasks.ts';
import { evaluationJob } from '../../workers/control.ts';
import { chooseArchitecture } from '../architecture.ts';
import { matchPredictions, readPredictionSources, type PredictionSource } from '../input/predictions.ts';
import { drawEvaluation, evaluationJson } from '../output/evaluation.ts';
import type { Progress } from '../output/progress.ts';
import { plain, print, printJson, say } from '../output/terminal.ts';
import type { RunOptions } from '../run-collection.ts';
import { runJob } from '../run-job.ts';
import { withCollection, type Session } from '../session.ts';

interface Options extends RunOptions, TaskFilter {
  predictions?: string[];
  afresh?: boolean;
  report?: number | true;
  log?: string;
}

export async function run(name: string, options: Options): Promise<void> {
  const { predictions, report, log, json } = options;
  if (!predictions === !(report ?? log)) {
    throw new UsageError('Give either --predictions FILE, gold or empty, or --report to print an earlier evaluation.');
  }
  const sources = await readPredictionSources(predictions ?? []);
  await withCollection(name, async (session, collection) => {
    if (predictions) return evaluate(session, collection, sources, options);
    const evaluation = await findEvaluation(session.db, collection.id, report === true ? undefined : report);
    if (!evaluation) throw new UsageError(`${name} has no such evaluation. Start one with --predictions.`);
    return log ? printLogs(session.db, evaluation, log, json) : printReport(session.db, collection, evaluation, json);
  });
}

async function evaluate(
  session: Session,
  collection: Collection,
  sources: PredictionSource[],
  options: Options,
): Promise<void> {
  const { db } = session;
  const { id, name } = collection;
  const chosen = await chooseTasks(db, collection, options);
  if (chosen.length === 0)
    throw new UsageError(
      `${name} has no accepted task to evaluate on. See "taskmill funnel ${name}", and any filters.`,
    );
  const { predictions, intake } = await matchPredictions(db, sources, await findTasks(db, id), chosen);

  const { evaluation, ending } = await runJob(
    session,
    { ...options, needsDocker: predictions.length > 0 },
    async (engine) => {
      const architecture = await chooseArchitecture(db, collection, { engine });
      const opened = await openEvaluation(db, id, predictions, intake, options.afresh ?? false);
      const title = `evaluation ${opened.number} of ${name}`;
      if (opened.isResumed) say(`Going on with ${title}, which has the same predictions and is unfinished.`);
      const words = { title, follow: `taskmill evaluate ${name} --report ${opened.number}`, goOn: 'the same command' };
      return {
        evaluation: opened,
        architecture,
        job: evaluationJob(id, opened.id),
        ...words,
        progress: () => progressOf(db, opened),
      };
    },
  );
  if (ending === 'finished' || (ending === 'detached' && options.json))
    await printReport(db, collection, evaluation, options.json);
  if (predictions.length === 0)
    say(
      `No row is for a task of ${name}, whose ids look like ${abridged(
        chosen.map((task) => task.id),
        1,
      )}.`,
    );
}

async function progressOf(db: Database, { id }: Evaluation): Promise<Progress> {
  const { pending = 0, ...done } = await countPredictions(db, id);
  const counts = Object.entries(done).map(([outcome, count]) => `, ${count} ${outcome}`);
  return { line: `graded ${total(done)} of ${plural(total(done) + pending, 'prediction')}${counts.join('')}` };
}

async function printReport(db: Database, { name }: Collection, evaluation: Evaluation, json = false): Promise<void> {
  const tasks = await getEvaluatedTasks(db, evaluation.id);
  await (json ? printJson(evaluationJson(name, evaluation, tasks)) : print(drawEvaluation(name, evaluation, tasks)));
  if (!tasks.some(({ attempts }) => attempts.some(({ outcome }) => outcome === 'errored'))) return;
  say(
    'What errored is no fault of the predictions, and is left out of the scores. The same --predictions tries it again.',
  );
  process.exitCode = 1;
}

async function printLogs(db: Database, { id, number }: Evaluation, taskId: string, json = false): Promise<void> {
  const attempts = await getPredictionLogs(db, id, taskId);
  if (attempts.length === 0) throw new UsageError(`Evaluation ${number} has no prediction for "${taskId}".`);
  const log = attempts
    .map((each) => `==== attempt ${each.attempt}: ${each.outcome}\n${each.log ?? each.detail ?? ''}`)
    .join('\n');
  await (json ? printJson({ log }) : print([plain(log).trimEnd()]));
}
