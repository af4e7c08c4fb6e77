import { Hono } from 'hono';
import { z } from 'zod';
import {
  acceptedIn,
  GROUPINGS,
  REPORT_ENDINGS,
  REPORT_FORMATS,
  toDoIn,
  withoutReview,
  type FunnelStage,
  type ReportFormat,
} from '../../core/domain/collections/funnel.ts';
import { requeue } from '../../operations/collections/wake.ts';
import {
  getBuildFailures,
  getFunnel,
  getFunnelReport,
  getFunnelsBy,
  getOrigins,
  getSpending,
  sliceFunnels,
} from '../../prisma/store/funnel.ts';
import { listInProgress } from '../../prisma/store/live-logs.ts';
import { countGivenUp, reopenErrored } from '../../prisma/store/reopen.ts';
import { countPartlyListed } from '../../prisma/store/repositories.ts';
import { listWorkers } from '../../prisma/store/workers.ts';
import type { Env, RequestContext } from '../context.ts';
import { CauseName, PageNumber, Part, queryOf } from '../inputs.ts';
import { listLink, partSelectors, pathTo, withQuery } from '../links.ts';
import { Action, Card, number, Pager, sliceOf } from '../parts/basics.tsx';
import { failedFor, FailureTable, FunnelPicture, GroupTable, type Link } from '../parts/funnel.tsx';
import { page, redirectWith } from '../parts/layout.tsx';
import { SpendingCard } from '../parts/models.tsx';
import { InProgressCard } from '../parts/progress.tsx';
import { progressOf, ProgressStats, StateLine, WorkerProblem } from '../parts/status.tsx';
import { renderReport } from '../report.tsx';
import { faultsPage } from './faults.tsx';
import { retry, retryLabel } from './retry.ts';

const REPOS_A_PAGE = 25;
const DOWNLOADS = { html: 'HTML', markdown: 'Markdown', csv: 'CSV', json: 'JSON' } satisfies Record<
  ReportFormat,
  string
>;

export const funnelPages = new Hono<Env>()
  .get('/', funnelPage)
  .get('/errors', faultsPage)
  .get('/report', async (c) => {
    const { db, collection } = c.var;
    const { format, by } = queryOf(c, z.object({ format: z.enum(REPORT_FORMATS), by: z.enum(GROUPINGS).optional() }));
    return c.body(await renderReport(await getFunnelReport(db, collection, by), format), 200, {
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename="${collection.name}-funnel.${REPORT_ENDINGS[format]}"`,
    });
  })
  .post('/retry', (c) => {
    const { cause, ...part } = queryOf(c, Part.extend({ cause: CauseName }));
    return retry(c, { ...failedFor(cause), ...partSelectors(part) }, withQuery(pathTo(c.var.collection.name), part));
  })
  .post('/resume', async (c) => {
    const { db, collection, runner } = c.var;
    await reopenErrored(db, collection.id);
    await requeue(db, collection.id);
    await runner.run(collection.id);
    return redirectWith(c, `Resumed ${collection.name}.`, pathTo(collection.name));
  });

function mostTasksFirst<T extends { stages: FunnelStage[] }>(groups: T[]): T[] {
  const pulls = ({ stages }: T) => stages[1]?.entered ?? 0;
  return groups.toSorted((a, b) => acceptedIn(b.stages) - acceptedIn(a.stages) || pulls(b) - pulls(a));
}

async function funnelPage(c: RequestContext) {
  const { db, collection } = c.var;
  const { id, name } = collection;
  const { page: pageNumber, ...part } = queryOf(c, Part.extend({ page: PageNumber }));
  const partName = part.repo ?? part.language;
  const slice = sliceOf(pageNumber, REPOS_A_PAGE);
  const [progress, failures, languages, repos, partlyListed, origins, givenUp] = await Promise.all([
    partName ? undefined : progressOf(c, await listWorkers(db), collection),
    getBuildFailures(db, id, part),
    partName ? undefined : getFunnelsBy(db, id, 'language'),
    part.repo ? undefined : sliceFunnels(db, id, part, slice),
    partName ? undefined : countPartlyListed(db, id),
    getOrigins(db, collection, part),
    countGivenUp(db, id),
  ]);
  const stages = progress?.stages ?? (await getFunnel(db, id, part));
  const isWorking = progress ? !['stopped', 'finished'].includes(progress.state) : toDoIn(withoutReview(stages)) > 0;
  const link: Link = (selectors) => listLink(name, { ...partSelectors(part), ...selectors });

  return page(
    c,
    { title: partName ?? 'Funnel', section: 'Funnel', isLive: true, isWorking },
    <>
      <header class="heading">
        <h1>{partName ?? name}</h1>
        {progress ? <StateLine progress={progress} /> : <a href={pathTo(name)}>See the whole collection</a>}
        <form class="filters search" action={pathTo(name, 'candidates')} role="search">
          <input
            type="search"
            name="search"
            aria-label="Search"
            data-key="/"
            placeholder="Repository, number or title"
          />
        </form>
      </header>
      <WorkerProblem c={c} />
      {progress && <ProgressStats progress={progress} />}
      {!partName && <InProgressCard name={name} steps={await listInProgress(db, id)} />}
      <Card title="Funnel" tools={!partName && <Downloads name={name} />}>
        <FunnelPicture stages={stages} partlyListed={partlyListed} link={link} />
      </Card>
      {!partName && <SpendingCard spending={await getSpending(db, collection, stages)} />}
      <Card title="Failed builds">
        <FailureTable
          failures={failures}
          link={link}
          retry={({ cause, count, repos: where }) => (
            <Action to={withQuery(pathTo(name, 'retry'), { ...part, cause })}>
              {retryLabel(
                `Retry ${number(count)}`,
                where.reduce((all, { repo }) => all + (givenUp.get(repo) ?? 0), 0),
              )}
            </Action>
          )}
        />
      </Card>
      {origins && (
        <Card title="By origin">
          <GroupTable by="origin" groups={origins} link={link} />
        </Card>
      )}
      {languages && (
        <Card title="By language">
          <GroupTable
            by="language"
            groups={mostTasksFirst(languages)}
            link={link}
            open={(language) => withQuery(pathTo(name), { language })}
          />
        </Card>
      )}
      {repos && (
        <Card title="By repository">
          <GroupTable
            by="repo"
            groups={mostTasksFirst(repos.groups)}
            link={link}
            open={(repo) => withQuery(pathTo(name), { repo })}
          />
          <Pager c={c} slice={slice} total={repos.total} />
        </Card>
      )}
    </>,
  );
}

function Downloads({ name }: { name: string }) {
  return (
    <span class="downloads">
      <span class="dim">Save as</span>
      {Object.entries(DOWNLOADS).map(([format, label]) => (
        <a href={withQuery(pathTo(name, 'report'), { format, by: format === 'markdown' ? undefined : 'repo' })}>
          {label}
        </a>
      ))}
    </span>
  );
}
