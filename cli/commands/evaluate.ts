import type { Collection } from '../../core/domain/collections/collection.ts';
import { total } from '../../core/domain/collections/funnel.ts';
import { ALL_TASKS, EASY_ATTEMPTS, UNSPLIT_TASKS } from '../../core/domain/collections/split.ts';
import { UsageError } from '../../core/domain/errors.ts';
import type { TaskFilter } from '../../core/domain/tasks/task-filter.ts';
import { abridged, plural } from '../../core/util/text.ts';
import { evaluate } from '../../operations/evaluations/evaluate.ts';
import type { PredictionSource } from '../../operations/evaluations/predictions.ts';
import { concludeEvaluation } from '../../operations/evaluations/results.ts';
import type { Session } from '../../operations/session.ts';
import type { Database } from '../../prisma/store/database.ts';
import { findEvaluation, getPredictionLogs, type Evaluation } from '../../prisma/store/evaluations.ts';
import { readConfigFile } from '../input/config-file.ts';
import { readPredictionSources } from '../input/predictions.ts';
import { monitor, type JobFlags } from '../monitor.ts';
import { drawEvaluation, evaluationJson } from '../output/evaluation.ts';
import { drawSpending } from '../output/funnel.ts';
import { print, printJson, sanitize, say } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

interface Options extends JobFlags, TaskFilter {
  predictions?: string[];
  solve?: boolean;
  attempts?: number;
  config?: string;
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
    if (predictions ?? solve) return start(session, collection, sources, options);
    const evaluation = await findEvaluation(session.db, collection.id, report === true ? undefined : report);
    if (!evaluation) throw new UsageError(`${name} has no such evaluation. Start one with --predictions.`);
    return log
      ? printLogs(session.db, evaluation, log, json)
      : printResults(session.db, collection, evaluation, options);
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

async function start(session: Session, collection: Collection, sources: PredictionSource[], options: Options) {
  const { attempts = options.moveEasy ? EASY_ATTEMPTS : 1, afresh, detach, json } = options;
  const from = options.solve ? { attempts, changes: await readConfigFile(options.config) } : { sources };
  const request = { filter: options, from, afresh, detach, monitor };
  const { evaluation, ending, taskIds, predictions } = await evaluate(session, collection, request);
  if (ending === 'finished' || (ending === 'detached' && json)) {
    await printResults(session.db, collection, evaluation, options);
  }
  if (predictions === 0)
    say(`No row is for a task of ${collection.name}, whose ids look like ${abridged(taskIds, 1)}.`);
}

async function printResults(db: Database, collection: Collection, evaluation: Evaluation, options: Options) {
  const { name } = collection;
  const { gamma, moveEasy, json } = options;
  const { tasks, spending, hasErrors, isComplete, moved } = await concludeEvaluation(
    db,
    collection,
    evaluation,
    options,
  );
  if (json) await printJson({ ...evaluationJson(name, evaluation, tasks, gamma), models: spending, moved });
  else await print([...drawEvaluation(name, evaluation, tasks, gamma), ...drawSpending(spending)]);

  for (const [split, count] of Object.entries(moved ?? {})) say(`Moved ${plural(count, 'task')} to ${split}.`);
  if (moveEasy && total(moved ?? {}) === 0) {
    say(
      `Moved no task: ${isComplete ? `none in a split was resolved ${EASY_ATTEMPTS} times with no miss` : 'it has not ended'}.`,
    );
  }
  if (!hasErrors) return;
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
  await (json ? printJson({ log, patches }) : print([sanitize(log).trimEnd()]));
}
