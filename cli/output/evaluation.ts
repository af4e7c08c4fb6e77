import {
  outcomeOf,
  type Attempt,
  type EvaluatedTask,
  type Intake,
  type PredictionOutcome,
} from '../../core/evaluation.ts';
import { scoreCourse, summariseCourses, type CourseScore } from '../../core/evolution/scores.ts';
import { scoresOf, type Score } from '../../core/scores.ts';
import { abridged, oneLine, plural } from '../../core/text.ts';
import type { Evaluation } from '../../prisma/store/evaluations.ts';
import { outcomeStyle, paint, plain, table } from './terminal.ts';

export function evaluationJson(
  collection: string,
  { number, intake }: Evaluation,
  tasks: readonly EvaluatedTask[],
  gamma = 1,
) {
  const ended = tasks.flatMap(({ attempts }) => attempts.flatMap(({ grade, course }) => (grade && course) ?? []));
  const having = (outcome: PredictionOutcome) =>
    tasks.filter((task) => outcomeOf(task) === outcome).map(({ id }) => id);
  return {
    collection,
    evaluation: number,
    resolved: having('resolved'),
    unresolved: having('unresolved'),
    notApplied: having('not-applied'),
    errored: having('errored'),
    pending: having('pending'),
    ...intake,
    scores: scoresOf(tasks),
    evolution: summariseCourses(ended.map((course) => scoreCourse(course, gamma))),
    tasks: tasks.map(({ attempts, ...task }) => ({
      ...task,
      attempts: attempts.map(({ grade, course, ...attempt }) => ({
        ...attempt,
        ...grade,
        evolution: course && scoreCourse(course, gamma),
      })),
    })),
  };
}

export function drawEvaluation(
  collection: string,
  evaluation: Evaluation,
  tasks: readonly EvaluatedTask[],
  gamma = 1,
): string[] {
  const { resolved, unresolved, notApplied, errored, pending, scores, evolution } = evaluationJson(
    collection,
    evaluation,
    tasks,
    gamma,
  );
  const rows = tasks.flatMap(({ id, attempts }) =>
    attempts.map((attempt) => [
      attempts.length > 1 ? `${id} #${attempt.attempt}` : id,
      paint(outcomeStyle(attempt.outcome), attempt.outcome),
      plain(oneLine([whatDecided(attempt, gamma), attempt.detail].filter(Boolean).join('; '), 360)),
    ]),
  );
  const others = Object.entries({ unresolved, 'not applied': notApplied, errored, pending })
    .filter(([, ids]) => ids.length > 0)
    .map(([name, ids]) => `, ${ids.length} ${name}`);
  const title = paint('bold', `${collection}, evaluation ${evaluation.number}`);
  return [
    ...table(rows),
    '',
    `${title}: ${resolved.length} of ${plural(tasks.length, 'task')} resolved${others.join('')}`,
    ...(evolution ? drawEvolution(evolution) : drawScores(scores)),
    ...intakeNotes(evaluation.intake),
  ];
}

function whatDecided({ grade, reason, course }: Attempt, gamma: number): string {
  if (reason) return reason;
  if (course) return describeCourse(scoreCourse(course, gamma));
  if (!grade) return '';
  if (grade.outcome === 'not-applied') return 'git could not apply the patch';
  const lists = Object.entries({ 'fail-to-pass': grade.failToPass, 'pass-to-pass': grade.passToPass });
  const counts = lists.map(([name, { passed, failed }]) => `${name} ${passed}/${passed + failed.length}`).join(', ');
  if (grade.outcome === 'resolved')
    return counts + (grade.flaky.length > 0 ? `; flaky: ${abridged(grade.flaky, 2)}` : '');
  const troubles = [grade.buildFailed && 'the build failed', grade.ending !== 'completed' && grade.ending];
  const failed = abridged(
    lists.flatMap(([, list]) => list.failed),
    2,
  );
  return [counts, ...troubles, failed].filter(Boolean).join('; ');
}

function describeCourse({ evoScore, rounds, regressionsByCount, regressionsByTest }: CourseScore): string {
  const changes = rounds.map(({ normalisedChange }) => normalisedChange.toFixed(2)).join(' ');
  return `EvoScore ${evoScore.toFixed(3)}; regressions ${regressionsByCount} by count, ${regressionsByTest} by test; rounds ${changes}`;
}

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

function drawEvolution({ evoScore, solved, ...zero }: NonNullable<ReturnType<typeof summariseCourses>>): string[] {
  const shares = [solved, zero.zeroRegressionByCount, zero.zeroRegressionByTest].map(percent);
  return [
    '',
    ...table([
      ['EvoScore', 'solved', 'no regression by count', 'by test'],
      [evoScore.toFixed(3), ...shares],
    ]),
  ];
}

function drawScores(scores: readonly Score[]): string[] {
  const k = scores[0]?.k;
  if (!k) return [];
  const rows = scores.map(({ language, tasks, passAt1, standardError, passAtK, allK }) => [
    plain(language),
    String(tasks),
    percent(passAt1) + (standardError === null ? '' : ` ± ${(standardError * 100).toFixed(1)}`),
    ...(k > 1 ? [percent(passAtK), percent(allK)] : []),
  ]);
  return ['', ...table([['language', 'tasks', 'pass@1', ...(k > 1 ? [`pass@${k}`, `all-${k}`] : [])], ...rows])];
}

export function intakeNotes({ unknown, filteredOut, duplicates, emptyPatches, missing }: Intake): string[] {
  const notes: [ids: string[], unit: string, what: string][] = [
    [missing, 'task', 'with no prediction, left out of the scores'],
    [unknown, 'row', 'for no accepted task of this collection'],
    [filteredOut, 'row', 'for tasks that the filters leave out'],
    [duplicates, 'row', 'for a task that its file already has, graded as a further attempt'],
    [emptyPatches, 'prediction', 'with an empty patch'],
  ];
  return notes.flatMap(([ids, unit, what]) =>
    ids.length > 0 ? [plain(oneLine(`${plural(ids.length, unit)} ${what}: ${abridged(ids, 3)}`))] : [],
  );
}
