import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Collection } from '../../core/domain/collections/collection.ts';
import type { RequestContext } from '../context.ts';
import { pathTo } from '../links.ts';

const NOTE = 'taskmill-note';

/** `key` is the section's keyboard shortcut. */
const SECTIONS = {
  Funnel: { path: [], key: 'f' },
  Candidates: { path: ['candidates'], key: 'c' },
  Review: { path: ['review'], key: 'r' },
  Evaluations: { path: ['evaluations'], key: 'e' },
};

const KEYS = {
  'h, f, c, r, e': 'Collections, funnel, candidates, review, evaluations',
  '/': 'Search',
  'j, k': 'Next and previous row',
  '[, ]': 'Previous and next tab, or page where there are no tabs',
  'p, n': 'Previous and next page',
  '0 to 5': 'Choose an answer, and go on',
  'Ctrl+Enter': 'Submit a review',
  Esc: 'Leave a field, so that these keys work',
  'i, t, x, a': 'In a review: the issue, the tests, the fix, your answers',
};

interface PageOptions {
  title: string;
  section?: keyof typeof SECTIONS;
  /** The page's script refreshes it every few seconds. */
  isLive?: boolean;
  /** Work that the page shows is under way. A flash message is taken away when that ends. */
  isWorking?: boolean;
  isWide?: boolean;
  status?: ContentfulStatusCode;
}

/** Redirects with a flash message, which the next page shows once. */
export function redirectWith(c: RequestContext, note: string, path: string): Response {
  setCookie(c, NOTE, note, { httpOnly: true, sameSite: 'Strict', maxAge: 60 });
  return c.redirect(path, 303);
}

/** An attribute that is given as false would still be written, with that word as its value. */
const flag = (isSet: boolean | undefined) => (isSet ? '' : undefined);

export function page(c: RequestContext, options: PageOptions, content: Child) {
  const { title, section, isLive, isWorking, isWide, status = 200 } = options;
  const collection = c.get('collection') as Collection | undefined;
  const note = getCookie(c, NOTE);
  if (note) deleteCookie(c, NOTE);
  const theme = getCookie(c, 'taskmill-theme');
  const document = (
    <html lang="en" data-theme={theme === 'light' || theme === 'dark' ? theme : undefined}>
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{[title, collection?.name, 'Taskmill'].filter(Boolean).join(' · ')}</title>
        <link rel="icon" href="/assets/icon.svg" />
        <link rel="stylesheet" href="/assets/style.css" />
        <script type="module" src="/assets/main.js" />
      </head>
      <body class={isWide ? 'wide' : undefined}>
        <a class="skip" href="#main">
          Skip to the content
        </a>
        <TopBar c={c} collection={collection} section={section} />
        <p id="offline" class="note bad" role="alert" hidden>
          The dashboard does not answer, so these figures may be old. It is being tried again.
        </p>
        {note && (
          <p id="flash" class="note" role="status">
            {note}
          </p>
        )}
        <main id="main" tabindex={-1} data-live={flag(isLive)} data-working={flag(isWorking)}>
          {content}
        </main>
        <KeyHelp />
      </body>
    </html>
  );
  return c.html(
    <>
      {raw('<!doctype html>')}
      {document}
    </>,
    status,
  );
}

function TopBar({ c, collection, section }: { c: RequestContext; collection?: Collection; section?: string }) {
  const { reviewer } = c.var;
  return (
    <header class="top">
      <a class="brand" href="/" data-key="h">
        <img src="/assets/icon.svg" alt="" width="20" height="20" /> Taskmill
      </a>
      {collection && (
        <nav aria-label={collection.name}>
          <strong>{collection.name}</strong>
          {Object.entries(SECTIONS).map(([name, { path, key }]) => (
            <a
              href={pathTo(collection.name, ...path)}
              data-key={key}
              aria-current={name === section ? 'page' : undefined}
            >
              {name}
            </a>
          ))}
        </nav>
      )}
      <div class="tools">
        <button type="button" class="quiet" popovertarget="keys" data-key="?">
          Keys
        </button>
        <button type="button" class="quiet" id="theme">
          Light or dark
        </button>
        {reviewer && (
          <form method="post" action="/logout">
            <button class="quiet">Sign out {reviewer.name}</button>
          </form>
        )}
      </div>
    </header>
  );
}

function KeyHelp() {
  return (
    <aside id="keys" popover="auto" aria-label="Keys">
      <h2>Keys</h2>
      <dl class="facts">
        {Object.entries(KEYS).map(([keys, meaning]) => (
          <>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </>
        ))}
      </dl>
    </aside>
  );
}
