import type { Collection } from '../../core/domain/collections/collection.ts';
import { total } from '../../core/domain/collections/funnel.ts';
import { ALL_TASKS, EASY_ATTEMPTS, UNSPLIT_TASKS } from '../../core/domain/collections/split.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { absencesIn } from '../../core/domain/evaluations/absences.ts';
import type { TaskFilter } from '../../core/domain/tasks/task-filter.ts';
import { spendingOf } from '../../core/models/spending.ts';
import { abridged, plural } from '../../core/util/text.ts';
import type { Database } from '../../prisma/store/database.ts';
import {
  countPredictions,
  findEvaluation,
  getEvaluatedTasks,
  getPredictionLogs,
  openEvaluation,
  type Evaluation,
} from '../../prisma/store/evaluations.ts';
import { getRoleSpending, BUDGETS } from '../../prisma/store/model-calls.ts';
import { findUnchecked } from '../../prisma/store/rechecks.ts';
import { moveEasyTasks } from '../../prisma/store/splits.ts';
import { chooseTasks, countDropped, findTasks } from '../../prisma/store/tasks.ts';
import { evaluationJob } from '../../workers/control.ts';
import { chooseArchitecture } from '../architecture.ts';
import { matchPredictions, readPredictionSources, type PredictionSource } from '../input/predictions.ts';
import { predictionsToWrite, type SolveOptions } from '../input/solving.ts';
import { sayDropped } from '../output/dropped.ts';
import { drawEvaluation, evaluationJson } from '../output/evaluation.ts';
import { drawSpending } from '../output/funnel.ts';
import type { Progress } from '../output/progress.ts';
import { plain, print, printJson, say } from '../output/terminal.ts';
import type { RunOptions } from '../run-collection.ts';
import { runJob } from '../run-job.ts';
import { withCollection, type Session } from '../session.ts';

interface Options extends RunOptions, TaskFilter, SolveOptions {
  predictions?: string[];
  solve?: boolean;
  moveEasy?: boolean;
  gamma?: number;
  afresh?: boolean;
  report?: number | true;
  log?: string;
}

export async function run(name: string, options: Options): Promise<void> {
  const { predictions, solve, report, log, json } = options;
  checkOptions(options);
  const sources = await readPredictionSources(predictions ?? []);
  await withCollection(name, async (session, collection) => {
    if (predictions ?? solve) return evaluate(session, collection, sources, options);
    const evaluation = await findEvaluation(session.db, collection.id, report === true ? undefined : report);
    if (!evaluation) throw new UsageError(`${name} has no such evaluation. Start one with --predictions.`);
    return log ? printLogs(session.db, evaluation, log, json) : conclude(session.db, collection, evaluation, options);
  });
}

function checkOptions({ predictions, solve, report, log, attempts, config, moveEasy, split, detach }: Options): void {
  if ([predictions, solve, report ?? log].filter(Boolean).length !== 1) {
    throw new UsageError(
      'Give one of --predictions FILE, gold or empty; --solve; or --report for an earlier evaluation.',
    );
  }
  if ((attempts ?? config) && !solve) throw new UsageError('--attempts and --config go with --solve.');
  if (!moveEasy || report) return;
  if (detach) throw new UsageError('Leave out --move-easy, and give it with --report once the evaluation has ended.');
  if (!split || [ALL_TASKS, UNSPLIT_TASKS].includes(split))
    throw new UsageError('--move-easy needs --split with a name.');
  if ((attempts ?? EASY_ATTEMPTS) < EASY_ATTEMPTS) throw new UsageError(`--move-easy needs ${EASY_ATTEMPTS} attempts.`);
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
  sayDropped(await countDropped(db, id, options));
  if (chosen.length === 0)
    throw new UsageError(
      `${name} has no accepted task to evaluate on. See "taskmill funnel ${name}", and any filters.`,
    );
  const { attempts = options.moveEasy ? EASY_ATTEMPTS : 1, afresh = false } = options;
  const { predictions, ...given } = options.solve
    ? await predictionsToWrite(session.settings, collection, chosen, { ...options, attempts })
    : await matchPredictions(db, sources, await findTasks(db, id, { includeDropped: true }), chosen);

  const { evaluation, ending } = await runJob(
    session,
    { ...options, needsDocker: predictions.length > 0 },
    async (sandbox) => {
      const architecture = await chooseArchitecture(db, collection, { sandbox });
      const opened = await openEvaluation(db, id, predictions, { ...given, afresh });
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
    await conclude(db, collection, evaluation, options);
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
  const unchecked = await findUnchecked(db, { predictions: { some: { evaluationId: id, outcome: 'pending' } } });
  return {
    line: `graded ${total(done)} of ${plural(total(done) + pending, 'prediction')}${counts.join('')}`,
    note: unchecked.length > 0 ? `${plural(unchecked.length, 'task')} from another grader still to check` : undefined,
  };
}

async function conclude(db: Database, { id, name }: Collection, evaluation: Evaluation, options: Options) {
  const tasks = await getEvaluatedTasks(db, evaluation.id);
  const outcomes = new Set(tasks.flatMap(({ attempts }) => attempts.map(({ outcome }) => outcome)));
  const models = spendingOf(await getRoleSpending(db, id, BUDGETS.evaluation(evaluation.id)), tasks.length);
  // Until it has ended, the same command must choose the same tasks.
  const isWhole = !outcomes.has('errored') && !outcomes.has('pending');
  const unproven = new Set([
    ...absencesIn(evaluation.intake, tasks).flatMap(({ ids }) => ids),
    ...tasks.filter(({ isOutdated }) => isOutdated).map((task) => task.id),
  ]);
  const moved = options.moveEasy && isWhole ? await moveEasyTasks(db, evaluation.id, unproven) : undefined;
  if (options.json) await printJson({ ...evaluationJson(name, evaluation, tasks, options.gamma), models, moved });
  else await print([...drawEvaluation(name, evaluation, tasks, options.gamma), ...drawSpending(models)]);

  for (const [split, count] of Object.entries(moved ?? {})) say(`Moved ${plural(count, 'task')} to ${split}.`);
  if (options.moveEasy && total(moved ?? {}) === 0) {
    say(
      `Moved no task: ${isWhole ? `none in a split was resolved ${EASY_ATTEMPTS} times with no miss` : 'it has not ended'}.`,
    );
  }
  if (!outcomes.has('errored')) return;
  say('What errored is no fault of the predictions, and is left out of the scores. The same command tries it again.');
  process.exitCode = 1;
}

async function printLogs(db: Database, { id, number }: Evaluation, taskId: string, json = false): Promise<void> {
  const attempts = await getPredictionLogs(db, id, taskId);
  if (attempts.length === 0) throw new UsageError(`Evaluation ${number} has no prediction for "${taskId}".`);
  const log = attempts
    .flatMap(({ attempt, outcome, log: own, detail, rounds }) => [
      `==== attempt ${attempt}: ${outcome}`,
      ...rounds.flatMap((round) => [
        `== round ${round.number}`,
        JSON.stringify(round.requirements ?? [], null, 1),
        round.note ?? '',
        round.log,
      ]),
      rounds.length > 0 ? '' : (own ?? detail ?? ''),
    ])
    .join('\n');
  const patches = attempts.map(({ patch }) => patch && Buffer.from(patch).toString());
  await (json ? printJson({ log, patches }) : print([plain(log).trimEnd()]));
}
