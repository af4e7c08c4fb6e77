// One scenario in real Chromium, on a collection that was really built. The dashboard's worker would take other tests'
// detached work, so this has a database and a Temporal of its own.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { scratchHome } from '../infra/scratch.ts';
import { openBrowser } from '../support/browser.ts';
import { startDashboard } from '../support/dashboard.ts';
import { useFolders } from '../support/folders.ts';
import { testEngine } from '../support/services.ts';
import { exported, json, PATIENTLY, succeed } from '../support/taskmill.ts';

const MARKUP = '<script>window.ran=1</script><img src=x onerror=window.ran=1>';
const ISSUE = [
  MARKUP,
  '[click](javascript:window.ran=1) [there](/logout) ![shot](https://images.invalid/a.png"onerror="window.ran=1)',
  '<iframe src="https://frames.invalid"></iframe><style>body{display:none}</style> and **strong** words',
].join('\n\n');

const { settings } = await scratchHome();
const env = { TASKMILL_HOME: settings.home, DOCKER_HOST: (await testEngine()).endpoint };
const { newFolder, newRepository } = useFolders();
const [browser, dashboard] = await Promise.all([openBrowser(), startDashboard(env)]);
afterAll(() => Promise.all([browser.close(), dashboard.stop()]));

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
  const second = await repository.commit(`${MARKUP} (#2)\n\n${ISSUE}\n\nFixes #1`, {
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
  await sees('Retrying 1 candidate.');
  await expect.poll(() => figure('filter passed').textContent(), PATIENTLY).toBe('2');
  await sees('No build has failed.');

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
  expect(await page.locator('.prose strong').innerText()).toBe('strong');
  expect(await page.locator('.prose a:not([href^="https://"])').count()).toBe(0);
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

test('Ctrl-C stops the dashboard and its worker, and an open page says so', async () => {
  await page.goto(dashboard.url);
  expect(await dashboard.stop()).toMatchObject({ exitCode: 0 });
  expect(await json(['status'], env)).toMatchObject({ workers: [] });
  await sees('The dashboard does not answer');
});
