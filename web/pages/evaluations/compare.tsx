// Two runs side by side.
import { z } from 'zod';
import { compareScores } from '../../../core/domain/evaluations/scores.ts';
import { oneLine, plural } from '../../../core/util/text.ts';
import type { RequestContext } from '../../context.ts';
import { PageNumber, queryOf, Text } from '../../inputs.ts';
import { pathTo } from '../../links.ts';
import { Card, Empty, number, Pager, sliceOf, Stat, Table } from '../../parts/basics.tsx';
import { page } from '../../parts/layout.tsx';
import { Attempts, caveatsOf, plusMinus, points, ScoreTable } from './parts.tsx';
import { countAttempts, requireRun, titleOf, type Run } from './runs.ts';

const TASKS_A_PAGE = 50;

/** `runs` has the newest first, and the two newest are chosen to begin with. */
export function CompareForm({ name, runs }: { name: string; runs: Run[] }) {
  const menus = [
    { field: 'a', label: 'Compare', chosen: runs[1] },
    { field: 'b', label: 'With', chosen: runs[0] },
  ];
  return (
    <form class="filters" action={pathTo(name, 'evaluations', 'compare')}>
      {menus.map(({ field, label, chosen }) => (
        <label>
          {label}
          <select name={field}>
            {runs.map((run) => (
              <option value={run.key} selected={run === chosen}>
                {oneLine(titleOf(run), 40)}
              </option>
            ))}
          </select>
        </label>
      ))}
      <button>Side by side</button>
    </form>
  );
}

export async function comparePage(c: RequestContext) {
  const { name } = c.var.collection;
  const { a, b, page: pageNumber } = queryOf(c, z.object({ a: Text, b: Text, page: PageNumber }));
  const runs = await Promise.all([requireRun(c, a), requireRun(c, b)]);
  const [first, second] = runs;
  const heads = runs.map((run) => oneLine(titleOf(run), 60));
  const paired = compareScores(first.tasks, second.tasks);
  const differing = (paired?.pairs ?? []).filter(({ difference }) => difference !== 0);
  const gains = differing.filter(({ difference }) => difference > 0).length;
  const slice = sliceOf(pageNumber, TASKS_A_PAGE);
  return page(
    c,
    { title: 'Side by side', section: 'Evaluations', isLive: runs.some((run) => countAttempts(run, 'pending') > 0) },
    <>
      <header class="heading">
        <h1>Side by side</h1>
      </header>
      {runs.flatMap((run, i) => caveatsOf(run).map((line) => <p class="note">{`${heads[i] ?? ''}: ${line}`}</p>))}
      {paired && (
        <dl class="stats">
          <Stat label="Tasks that both have a score for">{number(paired.pairs.length)}</Stat>
          <Stat label="The second's lead on those, in points">
            {`${paired.difference > 0 ? '+' : ''}${points(paired.difference)}${plusMinus(paired.standardError)}`}
          </Stat>
          <Stat label="The first does better on">{number(differing.length - gains)}</Stat>
          <Stat label="The second does better on">{number(gains)}</Stat>
        </dl>
      )}
      <Card id="scores" title="Scores">
        <ScoreTable runs={runs} heads={heads} />
      </Card>
      <Card id="tasks" title={`They differ on ${plural(differing.length, 'task')}`}>
        {differing.length === 0 ? (
          <Empty
            title={paired ? 'They did equally well on each task that they share.' : 'They share no graded task.'}
          />
        ) : (
          <Table heads={['Task', ...heads]} stacks>
            {differing.slice(slice.skip, slice.skip + slice.take).map((pair) => (
              <tr>
                <th scope="row">
                  <a href={pathTo(name, 'candidates', pair.first.id)} data-row>
                    {pair.first.id}
                  </a>
                </th>
                <td data-label={heads[0]}>
                  <Attempts name={name} run={first} task={pair.first} />
                </td>
                <td data-label={heads[1]}>
                  <Attempts name={name} run={second} task={pair.second} />
                </td>
              </tr>
            ))}
          </Table>
        )}
        <Pager c={c} slice={slice} total={differing.length} />
      </Card>
    </>,
  );
}
