import { request } from 'undici';
import { afterAll, describe, expect, inject, test } from 'vitest';
import { accessFor } from '../../web/access.ts';
import { startDashboard } from '../support/dashboard.ts';
import { useDatabase } from '../support/services.ts';
import { syntheticCollection } from '../support/synthetic.ts';
import { succeed, taskmill, uniqueName } from '../support/taskmill.ts';

const db = await useDatabase();
const { id, name } = await syntheticCollection(db, uniqueName('access'), { repos: 1, each: 3 });
const reviewer = uniqueName('reviewer');
const password = await succeed(['reviewers', '--add', reviewer]);
const env = { TASKMILL_HOME: inject('home') };
const [open, closed] = await Promise.all([startDashboard(env), startDashboard(env, '--login')]);
afterAll(() => Promise.all([open.stop(), closed.stop()]));

async function visit(url: string, headers: Record<string, string> = {}, form?: Record<string, string>) {
  const response = await request(url, {
    method: form ? 'POST' : 'GET',
    body: form ? new URLSearchParams(form).toString() : null,
    headers: { 'content-type': 'application/x-www-form-urlencoded', ...open.headers, ...headers },
  });
  return { status: response.statusCode, headers: response.headers, text: await response.body.text() };
}

test.each([
  ['127.0.0.1', {}, false],
  ['::1', {}, false],
  ['0.0.0.0', {}, true],
  ['::', {}, true],
  ['192.0.2.7', {}, true],
  ['127.0.0.1', { url: new URL('https://tasks.example') }, true],
])('whether %s with %o demands a login: %s', (address, options, needsLogin) => {
  expect(accessFor(address, options).needsLogin).toBe(needsLogin);
});

describe('on loopback', () => {
  test('a wrong Host is refused', async () => {
    const statusFor = async (host: string) => (await visit(`${open.url}/collections/${name}`, { host })).status;
    const hosts = [
      'localhost:8000',
      '[::1]:1',
      'other.example',
      '127.0.0.1.other.example',
      'localhost.other.example:80',
    ];
    expect(await Promise.all(hosts.map(statusFor))).toEqual([200, 200, 421, 421, 421]);
  });

  test('only its own pages change anything', async () => {
    const send = async (origin?: string) =>
      (await visit(`${open.url}/collections/${name}/review`, origin ? { origin } : {}, { checkPercent: '0' })).status;
    const sent = () => db.review.count({ where: { candidate: { collectionId: id } } });
    const others = [undefined, 'null', 'https://other.example', 'http://127.0.0.1:1'];
    expect([await Promise.all(others.map(send)), await sent()]).toEqual([[403, 403, 403, 403], 0]);
    expect([await send(open.url), await sent()]).toEqual([303, 3]);
  });

  test.each([
    ['/collections/absent', 404, 'There is no collection'],
    ['/collections/a%00b', 404, 'no such page'],
    [`/collections/${name}/candidates/absent-1`, 404, 'has no candidate'],
    [`/collections/${name}/candidates/acme__r0-1/absent`, 404, 'no such page'],
    [`/collections/${name}/candidates?stage=absent`, 400, 'stage: '],
    [`/collections/${name}/candidates?search=%00`, 400, 'search: '],
    [`/collections/${name}/candidates?page=0`, 400, 'page: '],
    [`/collections/${name}/review?split=absent`, 400, 'Choose from: rest, all'],
  ])('%s answers %i, and says why', async (path, status, words) => {
    expect(await visit(open.url + path)).toMatchObject({ status, text: expect.stringContaining(words) });
  });

  test('a form past the limit is refused, and so is a port that is taken', async () => {
    expect(await visit(`${open.url}/login`, { origin: open.url }, { name: 'x'.repeat(2 ** 20) })).toMatchObject({
      status: 413,
    });
    expect(await taskmill(['ui', '--port', new URL(open.url).port])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Give another --port.'),
    });
  });
});

describe('with logins', () => {
  const page = `/collections/${name}/candidates/acme__r0-1`;
  const logIn = (form: Record<string, string>, then = page) =>
    visit(`${closed.url}/login?then=${encodeURIComponent(then)}`, { origin: closed.url }, { name: reviewer, ...form });

  test('nothing is shown or changed without one, and a name alone is none', async () => {
    const headers = { origin: closed.url, cookie: `taskmill-reviewer=${reviewer}; taskmill-login=${reviewer}` };
    const paths = ['/', page, `${page}/fix.patch`, `/collections/${name}/report?format=csv`, '/collections/absent'];
    const answers = [
      ...(await Promise.all(paths.map((path) => visit(closed.url + path, headers)))),
      await visit(`${closed.url}/collections/${name}/resume`, headers, {}),
      await logIn({}),
      await logIn({ password: 'guess' }),
      await logIn({ name: 'first', password }),
    ];
    expect(answers.map(({ status }) => status)).toEqual(Array<number>(9).fill(401));
  });

  test("a login leads only to the dashboard's pages, shows no key of Temporal's, and ends when it is removed", async () => {
    expect((await logIn({ password }, '//other.example')).headers.location).toBe('/');
    const { headers } = await logIn({ name: reviewer.toUpperCase(), password });
    expect(headers).toMatchObject({ location: page, 'set-cookie': expect.stringContaining('HttpOnly') });
    const cookie = String(headers['set-cookie']).split(';')[0]!;
    expect(await visit(closed.url + page, { cookie })).toMatchObject({
      status: 200,
      text: expect.stringContaining(reviewer),
    });
    expect(await visit(`${closed.url}${page}/workflow`, { cookie })).toMatchObject({ status: 404 });

    await succeed(['reviewers', '--remove', reviewer]);
    expect([(await visit(closed.url + page, { cookie })).status, (await logIn({ password })).status]).toEqual([
      401, 401,
    ]);
  });
});
