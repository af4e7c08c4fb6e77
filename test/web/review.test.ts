// Reviewing in real Chromium, on tasks that are written straight into the database.
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, expect, inject, test } from 'vitest';
import type { Answers } from '../../core/domain/review/questionnaire.ts';
import { issuePassword, revokePassword } from '../../prisma/store/reviewers.ts';
import { sendToReview, submitLabel } from '../../prisma/store/reviews.ts';
import { findTasks } from '../../prisma/store/tasks.ts';
import { openBrowser, press, sees, textOf, visit } from '../support/browser.ts';
import { startDashboard } from '../support/dashboard.ts';
import { useDatabase } from '../support/services.ts';
import { answersOf, syntheticCollection } from '../support/synthetic.ts';
import { uniqueName } from '../support/taskmill.ts';

const db = await useDatabase();
const newReviewer = () => issuePassword(db, uniqueName('reviewer'));
type Reviewer = Awaited<ReturnType<typeof newReviewer>>;
// A dashboard with logins starts only once somebody has one.
await newReviewer();
const [browser, dashboard] = await Promise.all([
  openBrowser(),
  startDashboard({ TASKMILL_HOME: inject('home') }, '--login'),
]);
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(() => Promise.all([browser.close(), dashboard.stop()]));

/** A task that is drawn for the check, with these labels. */
async function newReview(...given: Answers[]) {
  const { id: collectionId, name } = await syntheticCollection(db, uniqueName('review'), { repos: 1, each: 1 });
  const tasks = await findTasks(db, collectionId);
  await sendToReview(db, collectionId, tasks, 100);
  const { candidateId, id } = tasks[0]!;
  for (const scores of given) {
    await submitLabel(db, { candidateId, reviewerId: (await newReviewer()).id, role: 'label' }, answersOf(scores), 0);
  }
  return { candidateId, id, at: (path: string) => `${dashboard.url}/collections/${name}/${path}` };
}

async function logIn(page: Page, { name, password }: Reviewer): Promise<void> {
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Password').fill(password);
  await press(page, 'Log in');
}

async function openAs(reviewer: Reviewer, url: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await visit(browser, url, options);
  await logIn(page, reviewer);
  return page;
}

async function fillIn(page: Page): Promise<void> {
  for (const [field, value = ''] of Object.entries(answersOf())) {
    if (/^\d$/.test(value)) await page.locator(`[name=${field}][value="${value}"]`).check();
    else if (field !== 'defectWhy') await page.locator(`[name=${field}]`).fill(value);
  }
}

test.each([
  { scores: {}, count: 'Kept', outcome: /Kept|easy|review: accepted/ },
  { scores: { fairness: '0' }, count: 'Dropped', outcome: /Dropped|unfair|rejected/ },
])('a checker is not shown that a task was $count until the check is in', async ({ scores, count, outcome }) => {
  const { id, at } = await newReview(scores, scores);
  const page = await openAs(await newReviewer(), at('review'));
  await page.locator('#queue-check .count').click();
  await sees(page, 'review: awaits a check');
  expect(await textOf(page, 'tbody')).not.toMatch(outcome);

  await page.goto(at('review'));
  await page.locator('.stat', { hasText: count }).getByRole('link').click();
  await sees(page, 'It is not named here');
  expect(await page.content()).not.toContain(id);

  await page.goto(at(`candidates/${id}/review`));
  expect(await textOf(page, 'main .card')).not.toMatch(new RegExp(`${outcome.source}|accepted|They test behaviour`));
  await press(page, 'Check it');
  await fillIn(page);
  await press(page, /^Submit/);
  await page.goto(at(`candidates/${id}/review`));
  await sees(page, 'They test behaviour.');
});

test('whoever has opened the labels under Settle is not given the check', async () => {
  const { candidateId, id, at } = await newReview({}, { fairness: '0' });
  const [reader, other] = [await newReviewer(), await newReviewer()];
  const page = await openAs(reader, at(`candidates/${id}/review`));
  expect(await page.content()).not.toContain('They test behaviour');
  await press(page, 'Settle it');
  await sees(page, 'They test behaviour.');
  await submitLabel(db, { candidateId, reviewerId: (await newReviewer()).id, role: 'settle' }, answersOf(), 2);

  await page.goto(at('review'));
  expect(await textOf(page, '#queue-check')).toMatch(/1\s+None for you/);
  await page.goto(at(`review/check/${id}`));
  await sees(page, 'somebody else must check it');
  const check = ({ id: reviewerId }: Reviewer) =>
    submitLabel(db, { candidateId, reviewerId, role: 'check' }, answersOf(), 0);
  expect([await check(reader), await check(other)]).toEqual([
    { refusal: expect.stringContaining('somebody else') },
    {},
  ]);
});

test('a reviewer who is removed with a form open is offered a login, and goes on with it', async () => {
  const { id, at } = await newReview();
  const reviewer = await newReviewer();
  const page = await openAs(reviewer, at(`review/label/${id}`));
  await revokePassword(db, reviewer.name);
  await page.locator('[name=summary]').fill('Half a thought');
  await sees(page, 'You are signed out.');
  expect(await textOf(page, 'body')).not.toContain('does not answer');

  const [tab] = await Promise.all([page.waitForEvent('popup'), page.getByRole('link', { name: 'Log in' }).click()]);
  await logIn(tab, await issuePassword(db, reviewer.name));
  await sees(page, 'Draft saved');
  expect(await page.locator('#log-in').isVisible()).toBe(false);
});

test.each([
  { role: 'label', given: [] },
  { role: 'settle', given: [{}, { fairness: '0' }] },
])('a $role form that is sent twice stores one label, and shows no error', async ({ role, given }) => {
  const { candidateId, id, at } = await newReview(...given);
  const form = at(`review/${role}/${id}`);
  const page = await openAs(await newReviewer(), form);
  await fillIn(page);
  const sent = page.waitForRequest((request) => request.url() === form && request.method() === 'POST');
  await page.keyboard.press('Control+Enter');
  await page.keyboard.press('Control+Enter');
  await sees(page, `Your answers for ${id} are in.`);

  // As a browser with no script sends it after a double click.
  const headers = { origin: dashboard.url, 'content-type': 'application/x-www-form-urlencoded' };
  const again = await page.request.post(form, { headers, data: (await sent).postData() });
  expect(await again.text()).toContain(`Your answers for ${id} are in.`);
  expect(await db.label.count({ where: { candidateId } })).toBe(given.length + 1);
  expect(await db.draft.count({ where: { candidateId } })).toBe(0);
});

test.each([
  [1366, 720],
  [390, 700],
])('at %i by %i nothing covers the field that has the focus', async (width, height) => {
  const { id, at } = await newReview();
  const page = await openAs(await newReviewer(), at(`review/label/${id}`), { viewport: { width, height } });
  await page.locator('[name=summary]:focus').waitFor();
  for (const key of ['Tab', '0', '3', 'Tab', '3', 'Tab', '0', 'Tab']) {
    await page.keyboard.press(key);
    const [field, bar] = await Promise.all(
      [':focus', '.questionnaire footer'].map((each) => page.locator(each).boundingBox()),
    );
    expect(field!.y, key).toBeGreaterThanOrEqual(0);
    expect(field!.y + field!.height, key).toBeLessThanOrEqual(Math.min(bar!.y, height));
  }
  expect(await page.locator(':focus').getAttribute('name')).toBe('confidence');
});

test('at 390 px every cell of the Tests and Settle tables is in sight, and has room for its words', async () => {
  const { id, at } = await newReview({}, { fairness: '0' });
  const page = await openAs(await newReviewer(), at('review'), { viewport: { width: 390, height: 700 } });
  for (const [path, wide] of [
    [`candidates/${id}/tests`, 'tbody th'],
    [`review/settle/${id}`, '.labels td'],
  ] as const) {
    await page.goto(at(path));
    const boxesOf = async (selector: string) =>
      Promise.all((await page.locator(selector).all()).map((cell) => cell.boundingBox()));
    expect(Math.max(...(await boxesOf('.stacks td')).map((box) => box!.x + box!.width)), path).toBeLessThan(390);
    expect(Math.min(...(await boxesOf(wide)).map((box) => box!.width)), path).toSatisfy(
      (least: number) => least > 300 && least < 390,
    );
  }
});
