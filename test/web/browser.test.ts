// One scenario in real Chromium, on a collection that was really built. The dashboard's worker would take other tests'
// detached work, so this has a database and a Temporal of its own.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { ensurePostgres } from '../../infra/services/index.ts';
import { requireCollection } from '../../prisma/store/collections.ts';
import { openDatabase } from '../../prisma/store/database.ts';
import { scratchHome } from '../infra/scratch.ts';
import { openBrowser } from '../support/browser.ts';
import { startDashboard } from '../support/dashboard.ts';
import { useFolders } from '../support/folders.ts';
import { LIBRARY, squash } from '../support/library.ts';
import { configFile } from '../support/model-endpoint.ts';
import { quietly, testEngine } from '../support/services.ts';
import { exported, json, PATIENTLY, succeed, taskmill } from '../support/taskmill.ts';

const MARKUP = '<script>window.ran=1</script><img src=x onerror=window.ran=1>';

const { settings } = await scratchHome();
const env = { TASKMILL_HOME: settings.home, DOCKER_HOST: (await testEngine()).endpoint };
const { newFolder, newRepository } = useFolders();
const [browser, dashboard] = await Promise.all([openBrowser(), startDashboard(env)]);
afterAll(() => Promise.all([browser.close(), dashboard.stop()]));

const db = openDatabase(await ensurePostgres(settings, quietly));
afterAll(() => db.$disconnect());

const surprises: string[] = [];

async function newVisitor(): Promise<Page> {
  const page = await (await browser.newContext()).newPage();
  page.setDefaultTimeout(60_000);
  page.on('pageerror', ({ message }) => surprises.push(message));
  page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && surprises.push(message.text()));
  page.on('request', (request) => request.url().startsWith(dashboard.url) || surprises.push(request.url()));
  await page.goto(dashboard.address);
  return page;
}

const page = await newVisitor();
const link = (name: string | RegExp, on = page) => on.getByRole('link', { name, exact: true });
const button = (name: string | RegExp, on = page) => on.getByRole('button', { name, exact: true });
const sees = (text: string | RegExp, on = page) => on.getByText(text).first().waitFor();
const figure = (name: string) => page.locator(`[data-figure="${name}"]`);

test('a new collection appears by itself, and a failed build is followed from the funnel to its retry', async () => {
  await sees('There is no collection yet.');
  const repository = await newRepository();
  const testOf = (name: string, title: string) =>
    `require('node:test')(${JSON.stringify(title)}, () => require('node:assert').ok(require('../lib').${name}));\n`;
  await repository.commit('Start', {
    'package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
    '.nvmrc': '22\n',
    'lib.js': 'exports.a = true;\n',
    'test/a.test.js': testOf('a', 'has a'),
  });
  const second = await repository.commit(`${MARKUP} (#2)\n\n${MARKUP}\n\nFixes #1`, {
    'lib.js': `exports.a = exports.b = true; // ${MARKUP}\n`,
    'test/<img src=x onerror=window.ran=1>.test.js': testOf('b', MARKUP),
  });
  await repository.commit('Add c (#4)\n\nFixes #3', {
    'lib.js': 'exports.a = exports.b = exports.c = true;\n',
    'test/c.test.js': testOf('c', 'has c'),
  });
  const config = join(newFolder(), 'config.json');
  async function collect(recipes: object[]): Promise<void> {
    await writeFile(config, JSON.stringify({ recipes }));
    await succeed(
      ['collect', 'lib', '--repeats', '1', '--config', config, '--repo', `example/lib=${repository.folder}`],
      env,
    );
  }
  await collect([{ repo: 'example/lib', from: second, install: ['echo "the mirror is down" && false'] }]);

  await link('lib').click();
  await figure('cause unknown').click();
  await link('example__lib-4').click();
  await sees('the mirror is down');

  await collect([]);
  await link('Funnel').click();
  await button('Retry 1').click();
  await sees('Reopened 1 candidate.');
  await expect.poll(() => figure('filter passed').textContent(), PATIENTLY).toBe('2');
  await sees('No build has failed.');
  await page.locator('#flash').waitFor({ state: 'detached' });

  await page.goto(`${dashboard.url}/collections/lib/candidates/example__lib-4/history`);
  expect(await page.locator('main').innerText()).toMatch(
    /Attempt 2[^]*filter\s+passed[^]*Attempt 1[^]*rejected: build-failed/,
  );
});

test("a candidate's link opens its workflow in Temporal's UI", async () => {
  const { headers } = await fetch(dashboard.url + (await link('Workflow in Temporal').getAttribute('href'))!, {
    headers: dashboard.headers,
    redirect: 'manual',
  });
  const url = new URL(headers.get('location')!);
  url.pathname = `/api/v1${url.pathname}`;
  expect(await (await fetch(url)).json()).toMatchObject({
    workflowExecutionInfo: { type: { name: 'candidateWorkflow' } },
  });
});

test('an issue, a diff, a test name and a log that are full of script tags stay text', async () => {
  await page.goto(`${dashboard.url}/collections/lib/candidates?search=lib-2`);
  for (const next of ['example__lib-2', 'Patches', 'Tests', 'Logs', 'History', 'Overview']) {
    await link(next).click();
    await page.waitForLoadState();
    expect(await page.locator('main .card').allInnerTexts(), next).toContainEqual(expect.stringContaining(MARKUP));
    expect(await page.locator('main :is(script, img, iframe, style, [onerror])').count(), next).toBe(0);
    expect(await page.evaluate('window.ran')).toBeUndefined();
  }
  expect(surprises).toEqual([]);
});

const SUMMARY = 'The library lacks a flag that its users need, so this is a request for a feature.';

/** With the keyboard alone. Each digit moves on to the next question. */
async function answer(on: Page, { clarity = 3, fairness = 3, time = 0, why = 'Plain.' }): Promise<void> {
  await on.waitForLoadState();
  await on.locator('[name=summary]:focus').waitFor();
  await on.keyboard.press('ControlOrMeta+a');
  await on.keyboard.insertText(SUMMARY);
  await on.keyboard.press('Tab');
  await on.keyboard.press('0');
  for (const score of [clarity, fairness, time]) {
    await on.keyboard.type(`${score}${why}`);
    await on.keyboard.press('Tab');
  }
  await on.keyboard.press('4');
  await Promise.all([on.waitForEvent('load'), on.keyboard.press('Control+Enter')]);
}

async function startAs(name: string, step: string): Promise<Page> {
  const own = await newVisitor();
  await own.goto(`${dashboard.url}/collections/lib`);
  await own.keyboard.press('r');
  await link('Give your name to start', own).press('Enter');
  await own.getByLabel('Name').fill(name);
  await own.keyboard.press('Enter');
  await Promise.all([own.waitForURL(/example__lib/), button(`${step} the next`, own).press('Enter')]);
  return own;
}

test('a half-written answer outlasts a refusal, a lost connection and a change of browser', async () => {
  await link('Review').first().click();
  await page.getByLabel('Share for the quality check').fill('0');
  await button('Send 2 tasks to review').click();

  const ann = await startAs('Ann', 'Label');
  const summary = (on: Page) => on.locator('[name=summary]');
  await summary(ann).fill('Half');
  await ann.keyboard.press('Control+Enter');
  await sees('Write at least 50 characters.', ann);

  await ann.route(/\/draft/, (route) => route.abort());
  await summary(ann).fill(`\nHalf a thought</textarea>${MARKUP}`);
  await sees('Your draft is kept in this browser.', ann);
  await ann.unrouteAll();
  await ann.goto(ann.url());
  await sees('Draft saved', ann);
  await ann.close();

  const again = await startAs('ann ', 'Label');
  expect((await summary(again).inputValue()).trim()).toBe(`Half a thought</textarea>${MARKUP}`);
  await again.close();
});

test('two reviewers disagree unseen by each other, a third settles, and the export follows', async () => {
  const ann = await startAs('Ann', 'Label');
  await answer(ann, { why: 'Only Ann says so.' });
  await answer(ann, { time: 1 });
  await sees('Nothing more in that queue is for you.', ann);

  const bob = await startAs('Bob', 'Label');
  const form = bob.url();
  const id = form.split('/').at(-1)!;
  for (const url of [
    form.replace('/label/', '/settle/'),
    `${dashboard.url}/collections/lib/candidates/${id}/review`,
    form,
  ]) {
    await bob.goto(url);
    expect(await bob.content()).not.toContain('Only Ann');
  }
  await answer(bob, { fairness: 1, why: 'Bob doubts it.' });
  await answer(bob, { clarity: 2, time: 1 });
  const reviewed = () => succeed(['export', 'lib', '--format', 'swe-bench', '--reviewed', '--out', '-'], env);
  expect(await json(['review', 'lib'], env)).toMatchObject({
    kept: 1,
    toSettle: 1,
    agreement: { keep: { tasks: 2, same: 0.5, kappa: 0 } },
  });

  const cat = await startAs('Cat', 'Settle');
  expect(await cat.locator('.differs').innerText()).toMatch(/Fairness[^]*Only Ann says so[^]*Bob doubts it/);
  await answer(cat, { fairness: 0 });
  await sees("Cohen's kappa", cat);

  await page.goto(`${dashboard.url}/collections/lib`);
  await figure('review rejected unfair-tests').click();
  await link(id).waitFor();
  expect(JSON.parse(await reviewed())).toMatchObject({
    instance_id: expect.not.stringContaining(id),
    difficulty: 'medium',
    review: { outcome: 'accepted', reason: null, defect: 0, clarity: 2, fairness: 3, time: 1 },
  });
  expect(await exported('lib', 'swe-bench', env)).toHaveLength(1);
  const dropped = ['export', 'lib', '--format', 'swe-bench', '--out', '-', '--id', id, '--include-dropped'];
  expect(JSON.parse(await succeed(dropped, env))).toMatchObject({
    review: { reason: 'unfair-tests', fairness: 0 },
  });
  expect(surprises).toEqual([]);
});

const outcomesIn = async (name: string) =>
  (await json<{ outcome: string; reason: string | null }[]>(['list', name], env)).map(
    ({ outcome, reason }) => reason ?? outcome,
  );

/** Gives a way to collect three pull requests, with these commands to install. */
async function threePulls(name: string) {
  const repository = await newRepository();
  await repository.commit('Start', { ...LIBRARY, '.nvmrc': '22\n' });
  for (const number of [2, 3, 4]) await squash(repository, number);
  return async (install: string[], ...options: string[]) => {
    const config = await configFile(newFolder(), {
      recipes: [{ repo: 'example/three', install }],
      concurrency: { candidates: 1 },
      environment: { giveUpAfter: 1 },
    });
    await succeed(
      [
        'collect',
        name,
        '--repeats',
        '1',
        '--config',
        config,
        '--repo',
        `example/three=${repository.folder}`,
        ...options,
      ],
      env,
    );
  };
}

test('a build in progress shows its recipe and log, and a retry in a cancelled collection runs nothing else', async () => {
  const collect = await threePulls('slow');
  await collect(['echo "fetching the first half" && sleep 600'], '--detach');
  await page.goto(`${dashboard.url}/collections/slow`);
  await page.locator('#in-progress').getByRole('link', { name: 'example__three-4' }).click();
  const command = taskmill(['show', 'slow', 'example__three-4', '--follow'], env);
  let printed = '';
  command.stdout.on('data', (chunk) => (printed += String(chunk)));
  await expect.poll(() => page.locator('#live .log').innerText(), PATIENTLY).toMatch(/^fetching the first half$/m);
  expect(await page.locator('#live h2').innerText()).toMatch(/^recipe 1 \(.+\): building the \w+ layer$/);
  await expect.poll(() => printed, PATIENTLY).toMatch(/^==== recipe 1 .*building[^]*^fetching the first half$/m);

  await succeed(['cancel', 'slow'], env);
  const where = { collection: { name: 'slow' } };
  await db.candidate.updateMany({
    where: { ...where, number: 2 },
    data: { outcome: 'rejected', reason: 'build-failed' },
  });
  await page.goto(`${dashboard.url}/collections/slow/candidates/example__three-2`);
  const { id, settings: stored } = await requireCollection(db, 'slow');
  await db.collection.update({
    where: { id },
    data: { settings: { ...stored, config: { ...stored.config, recipes: [] } } },
  });
  await button('Retry').click();
  await page.locator('.heading .badge.accepted').waitFor();
  await page.locator('#flash').waitFor({ state: 'detached' });
  await link('Funnel').click();
  await page.locator('.heading .badge.stopped').waitFor();
  expect(await outcomesIn('slow')).toEqual(['accepted', 'pending', 'pending']);

  await button('Resume').click();
  expect(await command).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('example__three-4  accepted') });
  await page.locator('.heading .badge.finished').waitFor();
  expect(await db.liveLog.count()).toBe(0);
});

test('Retry says how many candidates it reopens besides', async () => {
  const collect = await threePulls('failing');
  await collect(['false']);
  expect(await outcomesIn('failing')).toEqual(['repo-unbuildable', 'repo-unbuildable', 'build-failed']);
  await page.goto(`${dashboard.url}/collections/failing/candidates/example__three-4`);
  await button('Retry, and 2 given up').waitFor();
  await link('Funnel').click();
  await button('Retry 1, and 2 given up').click();
  await sees('Reopened 3 candidates.');
  await page.locator('.heading .badge.finished').waitFor();
});

test('Ctrl-C stops the dashboard and its worker, and an open page says so', async () => {
  await page.goto(dashboard.url);
  expect(await dashboard.stop()).toMatchObject({ exitCode: 0 });
  expect(await json(['status'], env)).toMatchObject({ workers: [] });
  await sees('The dashboard does not answer');
});

test("if the dashboard's own worker cannot start, the page says why", async () => {
  const broken = await startDashboard({ ...env, DOCKER_HOST: `unix://${newFolder()}/docker.sock` });
  onTestFinished(async () => {
    await broken.stop();
  });
  await page.goto(broken.address);
  await link('failing').click();
  await button(/^Retry 1/).click();
  await sees(/The dashboard's worker stopped: .*Docker/);
  await sees('waiting for worker');
  await button('Resume').waitFor();
});
