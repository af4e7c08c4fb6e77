import { scoresBy, type GroupScore, type ScoredTask } from '../../../core/domain/evaluations/scores.ts';
import { plural, unique } from '../../../core/util/text.ts';
import { pathTo } from '../../links.ts';
import { Badge, Empty, number, Table } from '../../parts/basics.tsx';
import { ScoreBar } from '../../parts/charts.tsx';
import { countAttempts, type Run } from './runs.ts';

export const points = (share: number) => (share * 100).toFixed(1);
export const plusMinus = (error: number | null) => (error === null ? '' : ` ± ${points(error)}`);

export function PassAt1({ score }: { score: Omit<GroupScore, 'name'> | undefined }) {
  if (!score) return <span class="dim">No score</span>;
  return (
    <div class="score">
      <span>{`${points(score.passAt1)}%${plusMinus(score.standardError)}`}</span>
      <ScoreBar score={score.passAt1} error={score.standardError} />
    </div>
  );
}

/** One row for all tasks, and one for each language and origin. Each run has a column. */
export function ScoreTable({ runs, heads }: { runs: Run[]; heads: string[] }) {
  const rows = (['language', 'origin'] as const).flatMap((grouping) => {
    const scores = runs.map(({ tasks }) => scoresBy(tasks, grouping));
    const names = unique(scores.flatMap((own) => own.slice(1).map(({ name }) => name))).sort();
    const groups = names.map((name) => ({
      name,
      grouping,
      scores: scores.map((own) => own.findLast((each) => each.name === name)),
    }));
    return grouping === 'origin'
      ? groups
      : [{ name: 'All tasks', grouping: '', scores: scores.map(([all]) => all) }, ...groups];
  });
  const all = rows[0]?.scores ?? [];
  if (!all.some(Boolean)) return <Empty title="No attempt has been graded yet." />;
  const k = runs.length === 1 ? (all[0]?.k ?? 1) : 1;
  const further = k > 1 ? [`pass@${k}`, `all-${k}`] : [];
  return (
    <>
      <Table heads={['On', '#Tasks', ...heads, ...further.map((head) => `#${head}`)]} stacks>
        {rows.map(({ name, grouping, scores }) => (
          <tr>
            <th scope="row">
              {name} <span class="dim">{grouping}</span>
            </th>
            <td class="figure" data-label="Tasks">
              {unique(scores.map((score) => number(score?.tasks ?? 0))).join(' and ')}
            </td>
            {scores.map((score, i) => (
              <td data-label={heads[i]}>
                <PassAt1 score={score} />
              </td>
            ))}
            {further.map((head, i) => (
              <td class="figure" data-label={head}>
                {points((i === 0 ? scores[0]?.passAtK : scores[0]?.allK) ?? 0)}%
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <p class="caption">A bar is pass@1, and its whisker reaches one standard error, over tasks, to each side.</p>
    </>
  );
}

/** What a reader must know before trusting the run's score. */
export function caveatsOf(run: Run): string[] {
  const counts = {
    'with no result yet, and in no score': [countAttempts(run, 'pending'), 'attempt'],
    'errored, and in no score': [countAttempts(run, 'errored'), 'attempt'],
    'missing from the predictions, and counted as unresolved': [run.result.absent.length, 'attempt'],
    'reopened or taken back since, with results for an earlier form': [
      run.tasks.filter((task) => task.isOutdated).length,
      'task',
    ],
  } as const;
  return Object.entries(counts).flatMap(([what, [count, unit]]) =>
    count > 0 ? `${plural(count, unit)} ${what}.` : [],
  );
}

export function attemptLink(name: string, evaluation: number, id: string, attempt: number): string {
  return pathTo(name, 'evaluations', String(evaluation), id, String(attempt));
}

/** Each attempt's outcome, as a link to its patch and tests. */
export function Attempts({ name, run, task }: { name: string; run: Run; task: ScoredTask }) {
  return (
    <div class="choices">
      {task.attempts.map(({ attempt, outcome }) => (
        <a href={attemptLink(name, run.evaluation, task.id, attempt)}>
          <Badge kind={outcome} />
        </a>
      ))}
      {task.absent ? <span class="dim">{number(task.absent)} missing</span> : null}
    </div>
  );
}
