// A candidate's page. Each tab is a page of its own, so that none loads a large suite or log that it does not show.
import { Hono } from 'hono';
import { describeOrigin } from '../../../core/domain/origins.ts';
import { HTTPException } from 'hono/http-exception';
import type { Child } from 'hono/jsx';
import { asCandidateId } from '../../../core/domain/repositories/repository.ts';
import { candidateWorkflowId } from '../../../core/domain/scheduling/queues.ts';
import { findCandidateOutline, type CandidateOutline } from '../../../prisma/store/details.ts';
import { hasCalls } from '../../../prisma/store/model-calls.ts';
import { reopenRejections } from '../../../prisma/store/reopen.ts';
import { collectionJob } from '../../../workers/control.ts';
import type { Env, RequestContext } from '../../context.ts';
import { pathTo, webAddress, withQuery } from '../../links.ts';
import { Action, Badge } from '../../parts/basics.tsx';
import { page } from '../../parts/layout.tsx';
import { LiveLogCard } from '../../parts/progress.tsx';
import { retry, retryLabel } from '../retry.ts';
import { dockerfileTab } from './dockerfile.tsx';
import { historyTab, logsTab } from './history.tsx';
import { modelsTab } from './models.tsx';
import { overviewTab, patchesTab, statementOf } from './overview.tsx';
import { reviewTab } from './review.tsx';
import { strengthTab } from './strength.tsx';
import { testsTab } from './tests.tsx';

const TABS: Record<string, (c: RequestContext, outline: CandidateOutline) => Child | Promise<Child>> = {
  Overview: overviewTab,
  Patches: patchesTab,
  Dockerfile: dockerfileTab,
  Tests: testsTab,
  Strength: strengthTab,
  Logs: logsTab,
  History: historyTab,
  Models: modelsTab,
  Review: reviewTab,
};

/** How many lines of a build or run in progress a tab shows. */
const LIVE_LINES: Record<string, number | undefined> = { Overview: 20, Logs: 200 };

export async function outlineOf(c: RequestContext): Promise<CandidateOutline> {
  const { db, collection } = c.var;
  const id = c.req.param('id') ?? '';
  const outline = await findCandidateOutline(db, collection.id, asCandidateId(id));
  if (!outline) throw new HTTPException(404, { message: `${collection.name} has no candidate "${id}".` });
  return outline;
}

export const candidatePages = new Hono<Env>()
  .basePath('/candidates/:id')
  .get('/:side{(?:fix|test)\\.patch}', async (c) => {
    const { change } = await outlineOf(c);
    if (!change) return c.notFound();
    const patch = c.req.param('side') === 'fix.patch' ? change.fixPatch : change.testPatch;
    return c.body(new Uint8Array(patch), 200, { 'content-type': 'text/plain; charset=utf-8' });
  })
  .get('/statement.txt', async (c) => {
    const { change, verdict } = await outlineOf(c);
    return change ? c.text(statementOf(change, verdict)) : c.notFound();
  })
  .get('/mutants/:key', async (c) => {
    const { diff } = (await outlineOf(c)).strength?.mutants.find(({ key }) => key === c.req.param('key')) ?? {};
    return diff ? c.text(diff) : c.notFound();
  })
  .get('/workflow', async (c) => {
    const { collection, workflowUrl } = c.var;
    const { candidate, builds } = await outlineOf(c);
    // A candidate gets a workflow of its own only once it needs a container.
    const hasOwn = builds.length > 0 || candidate.host !== null;
    const id = hasOwn ? candidateWorkflowId(collection.id, candidate.id) : collectionJob(collection.id).workflowId;
    return workflowUrl ? c.redirect(workflowUrl(id)) : c.notFound();
  })
  .post('/retry', async (c) => {
    const { publicId } = (await outlineOf(c)).candidate;
    const backTo = pathTo(c.var.collection.name, 'candidates', publicId);
    return retry(c, { id: [publicId], outcome: ['rejected', 'errored'] }, backTo);
  })
  .get('/:tab?', async (c) => {
    const outline = await outlineOf(c);
    const has: Record<string, unknown> = {
      Review: outline.review,
      Strength: outline.strength,
      Models: await hasCalls(c.var.db, outline.candidate.id),
    };
    const names = Object.keys(TABS).filter((name) => !(name in has) || has[name]);
    const at = names.findIndex((name) => name.toLowerCase() === (c.req.param('tab') ?? 'overview'));
    const tab = TABS[names[at] ?? ''];
    if (!tab) return c.notFound();
    const { publicId, outcome } = outline.candidate;
    const liveLines = LIVE_LINES[names[at] ?? ''];
    const isWorking = outcome === 'pending';
    const keys = { [at - 1]: '[', [at + 1]: ']' };
    return page(
      c,
      { title: publicId, section: 'Candidates', isLive: isWorking && names[at] !== 'Tests', isWorking },
      <>
        {await heading(c, outline)}
        <nav class="tabs" aria-label="Parts of the candidate">
          {names.map((name, i) => (
            <a
              href={pathTo(c.var.collection.name, 'candidates', publicId, ...(i > 0 ? [name.toLowerCase()] : []))}
              aria-current={i === at ? 'page' : undefined}
              data-key={keys[i]}
            >
              {name}
            </a>
          ))}
        </nav>
        {outline.live && liveLines && <LiveLogCard live={outline.live} lines={liveLines} />}
        {await tab(c, outline)}
      </>,
    );
  });

async function heading(c: RequestContext, { candidate, repositoryName }: CandidateOutline) {
  const { publicId, origin, pull, stage, outcome } = candidate;
  const { db, collection, workflowUrl } = c.var;
  const canRetry = outcome === 'rejected' || outcome === 'errored';
  const reopened = canRetry ? (await reopenRejections(db, collection.id, { id: [publicId] }, true)).candidates : [];
  const to = (action: string) => pathTo(collection.name, 'candidates', publicId, action);
  const url = webAddress(pull.url);
  return (
    <>
      <header class="heading">
        <h1>{publicId}</h1>
        <Badge kind={outcome}>{outcome === 'accepted' ? outcome : `${outcome} at ${stage}`}</Badge>
        {canRetry && <Action to={to('retry')}>{retryLabel('Retry', reopened.length - 1)}</Action>}
      </header>
      <p class="byline">
        <strong>{pull.title}</strong>
        <a href={withQuery(pathTo(collection.name), { repo: repositoryName })}>{repositoryName}</a>
        <span>{describeOrigin(origin, pull)}</span>
        {url && (
          <a href={url} rel="noreferrer" target="_blank">
            Pull request
          </a>
        )}
        {workflowUrl && (
          <a href={to('workflow')} target="_blank">
            Workflow in Temporal
          </a>
        )}
      </p>
    </>
  );
}
