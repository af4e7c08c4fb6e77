import { whatDecided } from '../../core/domain/evaluations/describe.ts';
import type { EvaluatedTask, Intake } from '../../core/domain/evaluations/evaluation.ts';
import type { Score } from '../../core/domain/evaluations/scores.ts';
import { scoreTrajectory, type summariseTrajectories } from '../../core/domain/evolution/scores.ts';
import { abridged, oneLine, plural, unique } from '../../core/util/text.ts';
import { idsByOutcome, outdatedIn, resultsByModel, type ModelResult } from '../../operations/evaluations/results.ts';
import type { Evaluation } from '../../prisma/store/evaluations.ts';
import { outcomeStyle, paint, sanitize, table } from './terminal.ts';

export function evaluationJson(
  collection: string,
  { number, intake }: Evaluation,
  tasks: readonly EvaluatedTask[],
  gamma = 1,
) {
  const { absent: _absent, ...read } = intake;
  const byModel = resultsByModel(intake, tasks, gamma);
  const [first] = byModel;
  return {
    collection,
    evaluation: number,
    ...idsByOutcome(tasks),
    ...read,
    outdated: outdatedIn(tasks),
    scores: byModel.flatMap(({ model, scores }) => scores.map((score) => ({ model, ...score }))),
    evolution: first?.evolution && { model: first.model, ...first.evolution },
    byModel,
    tasks: tasks
      .filter(({ attempts }) => attempts.length > 0)
      .map(({ id, language, attempts }) => ({
        id,
        language,
        attempts: attempts.map(({ grade, trajectory, ...attempt }) => ({
          ...attempt,
          ...grade,
          evolution: trajectory && scoreTrajectory(trajectory, gamma),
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
  const byModel = resultsByModel(evaluation.intake, tasks, gamma);
  const named = (model: string | null) => (byModel.length > 1 ? [sanitize(oneLine(model ?? 'unnamed'))] : []);
  const rows = tasks.flatMap(({ id, attempts }) =>
    attempts.map((attempt) => [
      attempts.length > 1 ? `${id} #${attempt.attempt}` : id,
      ...named(attempt.model),
      paint(outcomeStyle(attempt.outcome), attempt.outcome),
      sanitize(oneLine([whatDecided(attempt, gamma), attempt.detail].filter(Boolean).join('; '), 360)),
    ]),
  );
  return [
    ...table(rows),
    ...byModel.flatMap((result) => {
      const title = [collection, `evaluation ${evaluation.number}`, ...named(result.model)].join(', ');
      return drawModel(title, result, tasks.length);
    }),
    ...intakeNotes(evaluation.intake),
    ...note(outdatedIn(tasks), 'task', 'reopened or taken back since, with results for its earlier form'),
  ];
}

function drawModel(title: string, result: ModelResult, selected: number): string[] {
  const { resolved, notApplied, errored, pending, missing, absent, scores, evolution } = result;
  const unresolved = [...result.unresolved, ...missing];
  const others = Object.entries({ unresolved, 'not applied': notApplied, errored, pending })
    .filter(([, ids]) => ids.length > 0)
    .map(([name, ids]) => `, ${ids.length} ${name}`);
  const unanswered = new Set(missing);
  const lacking = unique(absent).filter((id) => !unanswered.has(id));
  return [
    '',
    `${paint('bold', title)}: ${resolved.length} of ${plural(selected, 'task')} resolved${others.join('')}`,
    ...(evolution ? drawEvolution(evolution) : drawScores(scores)),
    ...note(missing, 'task', 'with no prediction, counted as unresolved'),
    ...note(lacking, 'task', 'missing from a file, counted as unresolved in that attempt'),
  ];
}

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

function drawEvolution({ evoScore, solved, ...zero }: NonNullable<ReturnType<typeof summariseTrajectories>>): string[] {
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
    sanitize(language),
    String(tasks),
    percent(passAt1) + (standardError === null ? '' : ` ± ${(standardError * 100).toFixed(1)}`),
    ...(k > 1 ? [percent(passAtK), percent(allK)] : []),
  ]);
  return ['', ...table([['language', 'tasks', 'pass@1', ...(k > 1 ? [`pass@${k}`, `all-${k}`] : [])], ...rows])];
}

function intakeNotes({ unknown, filteredOut, duplicates, emptyPatches }: Intake): string[] {
  return [
    ...note(unknown, 'row', 'for no accepted task of this collection'),
    ...note(filteredOut, 'row', 'for tasks that the filters leave out'),
    ...note(duplicates, 'row', 'for a task that its file already has, graded as a further attempt'),
    ...note(emptyPatches, 'prediction', 'with an empty patch'),
  ];
}

function note(ids: string[], unit: string, what: string): string[] {
  return ids.length > 0 ? [sanitize(oneLine(`${plural(ids.length, unit)} ${what}: ${abridged(ids, 3)}`))] : [];
}
