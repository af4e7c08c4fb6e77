import { readFileSync } from 'node:fs';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { etag } from 'hono/etag';
import { HTTPException } from 'hono/http-exception';
import { messageOf, UsageError } from '../core/domain/errors.ts';
import { lastLines, oneLine } from '../core/util/text.ts';
import { packageFile } from '../infra/package-files.ts';
import type { Say } from '../infra/programs.ts';
import { findCollection } from '../prisma/store/collections.ts';
import { findUnknownPart } from '../prisma/store/listing.ts';
import { refuseOtherSites, securityHeaders } from './access.ts';
import type { Dashboard, Env, RequestContext } from './context.ts';
import { queryOf, Selection } from './inputs.ts';
import { requireKey } from './key.ts';
import { candidatePages } from './pages/candidate/index.tsx';
import { collectionsPage } from './pages/collections.tsx';
import { errorPage } from './pages/error.tsx';
import { evaluationPages } from './pages/evaluations/index.tsx';
import { funnelPages } from './pages/funnel.tsx';
import { listPages } from './pages/lists.tsx';
import { loginPages, recogniseReviewer } from './pages/login.tsx';
import { reviewPages } from './pages/review.tsx';
import { reviewFormPages } from './pages/review-actions.ts';

const MAX_FORM_BYTES = 2 ** 20;
const ASSETS = { 'main.js': 'text/javascript', 'style.css': 'text/css', 'icon.svg': 'image/svg+xml' };

export function createApp(dashboard: Dashboard, say: Say): Hono<Env> {
  const app = new Hono<Env>({ strict: false });
  app.use(securityHeaders, async (c, next) => {
    for (const name of Object.keys(dashboard) as (keyof Dashboard)[]) c.set(name, dashboard[name]);
    c.header('cache-control', 'no-store');
    await next();
  });
  app.use(refuseOtherSites(dashboard.access));
  if (dashboard.access.key) app.use(requireKey(dashboard.access.key));
  app.use(
    bodyLimit({
      maxSize: MAX_FORM_BYTES,
      onError() {
        throw new HTTPException(413, { message: 'A form may hold 1 MB. Go back, and shorten it.' });
      },
    }),
  );
  for (const [name, type] of Object.entries(ASSETS)) {
    const content = readFileSync(packageFile('dist', 'web', name), 'utf8');
    const headers = { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-cache' };
    app.get(`/assets/${name}`, etag(), (c) => c.body(content, 200, headers));
  }

  app.use(async (c, next) => {
    if (c.req.path.includes('\0')) return c.notFound();
    await next();
    return undefined;
  });
  app.route('/', loginPages);
  app.use(recogniseReviewer);
  app.get('/', collectionsPage);
  app.use('/collections/:name/*', async (c: RequestContext, next) => {
    const name = c.req.param('name') ?? '';
    const collection = await findCollection(dashboard.db, name);
    if (!collection) throw new HTTPException(404, { message: `There is no collection "${name}".` });
    c.set('collection', collection);
    const unknown = await findUnknownPart(
      dashboard.db,
      collection.id,
      queryOf(c, Selection.pick({ repo: true, language: true })),
    );
    if (unknown) throw new HTTPException(404, { message: `${collection.name} has no ${unknown}.` });
    await next();
  });
  for (const pages of [funnelPages, listPages, candidatePages, reviewPages, reviewFormPages, evaluationPages]) {
    app.route('/collections/:name', pages);
  }

  app.notFound((c) => errorPage(c, 404, 'There is no such page.'));
  app.onError((error, c) => {
    if (error instanceof HTTPException) return errorPage(c, error.status, error.message);
    if (error instanceof UsageError) return errorPage(c, 400, error.message);
    say(`${c.req.method} ${c.req.path} failed: ${oneLine(lastLines(messageOf(error), 1))}`);
    const advice = 'The terminal of "taskmill ui" says why, and "taskmill doctor" starts any service that has stopped.';
    return errorPage(c, 500, `The page could not be made. ${advice}`);
  });
  return app;
}
