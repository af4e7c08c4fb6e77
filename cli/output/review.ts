import type { Agreement } from '../../core/domain/review/agreement.ts';
import type { Calibration } from '../../core/models/calibration.ts';
import { plural } from '../../core/util/text.ts';
import type { ReviewProgress } from '../../prisma/store/review-queue.ts';
import { paint, sanitize, table } from './terminal.ts';

export function drawCalibration(panels: Calibration): string[] {
  const share = (value: number | null) => (value === null ? 'none' : value.toFixed(2));
  const row = (who: string, { tasks, precision, recall }: Omit<Calibration[number], 'judges'>) => [
    `  ${sanitize(who)}`,
    plural(tasks, 'task'),
    `precision ${share(precision)}`,
    `recall ${share(recall)}`,
  ];
  return panels.flatMap((panel) => [
    '',
    paint('bold', 'The judges against people, on keeping'),
    ...table([row('all three', panel), ...panel.judges.map((judge) => row(judge.model, judge))]),
  ]);
}

export function drawReview(name: string, progress: ReviewProgress): string[] {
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
