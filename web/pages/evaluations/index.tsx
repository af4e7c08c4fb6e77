// How agents scored: the list of evaluations, and one evaluation's scores and attempts.
import { Hono } from 'hono';
import { z } from 'zod';
import { whatDecided } from '../../../core/domain/evaluations/describe.ts';
import { outcomeOf } from '../../../core/domain/evaluations/evaluation.ts';
import type { ScoredTask } from '../../../core/domain/evaluations/scores.ts';
import { oneLine, plural, unique } from '../../../core/util/text.ts';
import { listEvaluations } from '../../../prisma/store/evaluations.ts';
import type { Env, RequestContext } from '../../context.ts';
import { PageNumber, queryOf, Text } from '../../inputs.ts';
import { pathTo, withQuery } from '../../links.ts';
import { Card, Empty, number, Pager, percent, Select, sliceOf, Stat, Table, Time } from '../../parts/basics.tsx';
import { page } from '../../parts/layout.tsx';
import { attemptPage, attemptPatch } from './attempt.tsx';
import { CompareForm, comparePage } from './compare.tsx';
import { Attempts, caveatsOf, PassAt1, ScoreTable } from './parts.tsx';
import { countAttempts, requireEvaluation, requireRun, runsOf, type Run } from './runs.ts';

const EVALUATIONS_A_PAGE = 20;
const TASKS_A_PAGE = 50;

export const evaluationPages = new Hono<Env>()
  .basePath('/evaluations')
  .get('/', listPage)
  .get('/compare', comparePage)
  .get('/:number', evaluationPage)
  .get('/:number/:id/:attempt{\\d{1,9}}', attemptPage)
  .get('/:number/:id/:attempt{\\d{1,9}}/patch', attemptPatch);

const runLink = (name: string, { evaluation, key }: Run) =>
  withQuery(pathTo(name, 'evaluations', String(evaluation)), { run: key });
const isUnfinished = (run: Run) => countAttempts(run, 'pending') > 0;

async function listPage(c: RequestContext) {
  const { db, collection } = c.var;
  const slice = sliceOf(queryOf(c, z.object({ page: PageNumber })).page, EVALUATIONS_A_PAGE);
  const all = await listEvaluations(db, collection.id);
  const runs: (Run & { createdAt: Date })[] = [];
  for (const evaluation of all.slice(slice.skip, slice.skip + slice.take)) {
    runs.push(...(await runsOf(c, evaluation)).map((run) => ({ ...run, createdAt: evaluation.createdAt })));
  }
  return page(
    c,
    { title: 'Evaluations', section: 'Evaluations', isLive: all.length === 0 || runs.some(isUnfinished) },
    <>
      <header class="heading">
        <h1>Evaluations</h1>
      </header>
      <section class="card">
        {runs.length > 1 && <CompareForm name={collection.name} runs={runs} />}
        {all.length === 0 ? (
          <Empty title="Nothing has been evaluated yet.">
            Run <code>taskmill evaluate {collection.name} --predictions FILE</code>, and its scores appear here.
          </Empty>
        ) : (
          <Table heads={['Evaluation', 'Begun', '#Tasks', 'pass@1']} stacks>
            {runs.map((run) => (
              <tr>
                <th scope="row">
                  <a href={runLink(collection.name, run)} data-row>
                    {run.evaluation}: {oneLine(run.model, 80)}
                  </a>
                  <div class="dim">{caveatsOf(run).join(' ')}</div>
                </th>
                <td class="whole">
                  <Time at={run.createdAt} />
                </td>
                <td class="figure" data-label="Tasks">
                  {number(run.tasks.length)}
                </td>
                <td data-label="pass@1">
                  <PassAt1 score={run.result.scores[0]} />
                </td>
              </tr>
            ))}
          </Table>
        )}
        <Pager c={c} slice={slice} total={all.length} />
      </section>
    </>,
  );
}

const Query = z.object({ run: Text.optional(), outcome: Text.optional(), page: PageNumber });

async function evaluationPage(c: RequestContext) {
  const { name } = c.var.collection;
  const { run: key } = queryOf(c, Query);
  const evaluation = await requireEvaluation(c, c.req.param('number') ?? '');
  const runs = await runsOf(c, evaluation);
  const run = runs.find((each) => each.key === (key ?? each.key)) ?? (await requireRun(c, key ?? ''));
  const { evolution } = run.result;
  const title = `Evaluation ${run.evaluation}`;
  return page(
    c,
    { title, section: 'Evaluations', isLive: isUnfinished(run) },
    <>
      <header class="heading">
        <h1>{title}</h1>
        <nav class="choices" aria-label="Models">
          {runs.map((each) => (
            <a class="chip" href={runLink(name, each)} aria-current={each === run ? 'true' : undefined}>
              {oneLine(each.model, 80)}
            </a>
          ))}
        </nav>
      </header>
      {caveatsOf(run).map((line) => (
        <p class="note">{line}</p>
      ))}
      {evolution && (
        <dl class="stats">
          <Stat label="EvoScore">{evolution.evoScore.toFixed(3)}</Stat>
          <Stat label="Solved">{percent(evolution.solved)}</Stat>
          <Stat label="No regression, by count">{percent(evolution.zeroRegressionByCount)}</Stat>
          <Stat label="No regression, by test">{percent(evolution.zeroRegressionByTest)}</Stat>
        </dl>
      )}
      <Card id="scores" title="Scores">
        <ScoreTable runs={[run]} heads={['pass@1']} />
      </Card>
      <Tasks c={c} run={run} />
    </>,
  );
}

const standingOf = (task: ScoredTask) => (task.attempts.length > 0 ? outcomeOf(task) : 'missing');

function Tasks({ c, run }: { c: RequestContext; run: Run }) {
  const { name } = c.var.collection;
  const { outcome, page: pageNumber } = queryOf(c, Query);
  const tasks = run.tasks.filter((task) => !outcome || standingOf(task) === outcome);
  const options = unique(run.tasks.map(standingOf)).map((value) => ({ value, label: value }));
  const slice = sliceOf(pageNumber, TASKS_A_PAGE);
  return (
    <Card id="tasks" title={plural(tasks.length, 'task')}>
      <form class="filters">
        <input type="hidden" name="run" value={run.key} />
        <Select label="Best outcome" name="outcome" value={outcome} options={options} />
        <button>Filter</button>
      </form>
      <Table heads={['Task', 'Attempts', 'First attempt']} stacks>
        {tasks.slice(slice.skip, slice.skip + slice.take).map((task) => (
          <tr>
            <th scope="row">
              <a href={pathTo(name, 'candidates', task.id)} data-row>
                {task.id}
              </a>
            </th>
            <td>
              <Attempts name={name} run={run} task={task} />
            </td>
            <td class="dim">{task.attempts[0] && oneLine(whatDecided(task.attempts[0]), 160)}</td>
          </tr>
        ))}
      </Table>
      <Pager c={c} slice={slice} total={tasks.length} />
    </Card>
  );
}
