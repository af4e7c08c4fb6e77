import { afterAll, expect, inject, test } from 'vitest';
import { openBrowser } from '../support/browser.ts';
import { startDashboard } from '../support/dashboard.ts';
import { useDatabase } from '../support/services.ts';
import { syntheticCollection } from '../support/synthetic.ts';
import { json, uniqueName } from '../support/taskmill.ts';

const db = await useDatabase();
const { id, name } = await syntheticCollection(db, uniqueName('key'), { repos: 1, each: 3 });
const env = { TASKMILL_HOME: inject('home') };
const [browser, dashboard, other] = await Promise.all([openBrowser(), startDashboard(env), startDashboard(env)]);
afterAll(() => Promise.all([browser.close(), dashboard.stop(), other.stop()]));

const { port, search } = new URL(dashboard.address);
const task = `/collections/${name}/candidates/acme__r0-1`;
const report = `/collections/${name}/report?format=json`;
const visit = (path: string, init: RequestInit = {}) => fetch(dashboard.url + path, { redirect: 'manual', ...init });

test.each<[string, Record<string, string>]>([
  ['no key', {}],
  ['an empty key', { authorization: 'Bearer ', cookie: `taskmill-key-${port}=` }],
  ["another dashboard's key", other.headers],
  ["a reviewer's name", { cookie: 'taskmill-reviewer=first' }],
])("with %s nothing is shown or changed, and no link leads to Temporal's UI", async (_, headers) => {
  const paths = [
    '/',
    '/?key=',
    '/?key=é',
    '/login',
    '/assets/main.js',
    report,
    `${task}/fix.patch`,
    `${task}/workflow`,
  ];
  const form = { method: 'POST', headers: { ...headers, origin: dashboard.url } };
  const responses = await Promise.all([
    ...paths.map((path) => visit(path, { headers })),
    visit(`/collections/${name}/review`, { ...form, body: new URLSearchParams({ checkPercent: '0' }) }),
  ]);
  for (const response of responses) {
    expect(response.status, response.url).toBe(401);
    expect([response.headers.get('location'), response.headers.get('set-cookie')]).toEqual([null, null]);
    expect(await response.text()).toMatch(/^Open the address that "taskmill ui" printed/);
  }
  expect(await db.review.count({ where: { candidate: { collectionId: id } } })).toBe(0);
});

test('the key leaves the address bar, and one browser can have two dashboards open', async () => {
  expect(search).toMatch(/^\?key=[\w-]{32}$/);
  const page = await browser.newPage();
  await page.goto(dashboard.address);
  expect(page.url()).toBe(`${dashboard.url}/`);
  await page.goto(other.address);
  for (const { url } of [dashboard, other]) expect((await page.goto(url + task))?.status()).toBe(200);
  expect(await page.evaluate('document.cookie')).toBe('');
});

test('the key can be added to any address, which keeps the rest of its query', async () => {
  const { headers } = await visit(`${report}&${search.slice(1)}`);
  expect(headers.get('location')).toBe(dashboard.url + report);
});

test('a program sends the key in a header', async () => {
  const response = await visit(report, { headers: dashboard.headers });
  expect(await response.json()).toEqual(await json(['funnel', name]));
});
