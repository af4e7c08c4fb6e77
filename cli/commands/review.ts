import { UsageError } from '../../core/domain/errors.ts';
import type { Agreement } from '../../core/domain/review/agreement.ts';
import { DEFAULT_CHECK_PERCENT } from '../../core/domain/review/label-state.ts';
import { flagsOf, type TaskFilter } from '../../core/domain/tasks/task-filter.ts';
import { calibrationOf, type Calibration } from '../../core/models/calibration.ts';
import { plural } from '../../core/util/text.ts';
import { getCompared } from '../../prisma/store/audit-queue.ts';
import { getReviewProgress, type ReviewProgress } from '../../prisma/store/review-queue.ts';
import { sendToReview } from '../../prisma/store/reviews.ts';
import { checkFilter, findTasks } from '../../prisma/store/tasks.ts';
import { paint, plain, print, printJson, say, table } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

interface Options extends TaskFilter {
  calibrate?: boolean;
  config?: string;
  detach?: boolean;
  send?: boolean;
  checkPercent?: number;
  json?: boolean;
}

export async function run(name: string, options: Options): Promise<void> {
  const { send, checkPercent, json, calibrate, config, detach, ...filter } = options;
  if ((config ?? detach) && !calibrate) throw new UsageError('--config and --detach go with --calibrate.');
  const [needless] = [
    ...flagsOf({ ...filter, split: undefined }),
    ...(checkPercent === undefined ? [] : ['--check-percent']),
  ];
  if (needless && !send) throw new UsageError(`${needless} goes with --send.`);
  await withCollection(name, async (session, collection) => {
    const { db } = session;
    const { id } = collection;
    await checkFilter(db, collection, filter);
    if (send) {
      // People may overrule the judges.
      const tasks = await findTasks(db, id, { ...filter, includeDropped: true });
      const sent = await sendToReview(db, id, tasks, checkPercent ?? DEFAULT_CHECK_PERCENT);
      say(`Sent ${plural(sent, 'task')} to review. Label them in "taskmill ui".`);
    }
    const scope = { collectionId: id, split: filter.split };
    if (calibrate && !(await (await import('../calibrate.ts')).runCalibration(session, collection, options))) return;
    const progress = await getReviewProgress(db, scope);
    const calibration = calibrationOf(await getCompared(db, scope));
    if (json) await printJson({ collection: name, ...progress, calibration });
    else await print([...describe(name, progress), ...drawCalibration(calibration)]);
  });
}

function drawCalibration(panels: Calibration): string[] {
  const share = (value: number | null) => (value === null ? 'none' : value.toFixed(2));
  const row = (who: string, { tasks, precision, recall }: Omit<Calibration[number], 'judges'>) => [
    ...[`  ${plain(who)}`, plural(tasks, 'task')],
    ...[`precision ${share(precision)}`, `recall ${share(recall)}`],
  ];
  return panels.flatMap((panel) => [
    '',
    paint('bold', 'The judges against people, on keeping'),
    ...table([row('all three', panel), ...panel.judges.map((judge) => row(judge.model, judge))]),
  ]);
}

function describe(name: string, progress: ReviewProgress): string[] {
  const { sent, kept, dropped, toLabel, toSettle, toCheck, checks, agreement } = progress;
  if (sent === 0) return [`No task is in review by people. Send some with "taskmill review ${name} --send".`];
  const row = (on: string, { tasks, kappa }: Agreement) => [
    `  ${on}`,
    plural(tasks, 'task'),
    kappa?.toFixed(2) ?? 'none',
  ];
  return [
    `${paint('bold', name)}: ${plural(sent, 'task')} in review; ${kept} kept, ${dropped} dropped`,
    `  waiting: ${toLabel} for labels, ${toSettle} to be settled, ${toCheck} for a check`,
    `  checks that confirmed the outcome: ${checks.confirmed} of ${checks.done}`,
    '',
    paint('bold', "Cohen's kappa"),
    ...table([
      row('whether to keep', agreement.keep),
      ...agreement.questions.map((each) => row(each.question, each)),
      ...agreement.pairs.map((each) => row(each.reviewers.join(' and '), each)),
    ]),
  ];
}
