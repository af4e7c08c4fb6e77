// Drafts in real Chromium: reloads, several tabs, lost connections and changes of login.
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, describe, expect, inject, test } from 'vitest';
import { issuePassword } from '../../prisma/store/reviewers.ts';
import { sendToReview } from '../../prisma/store/reviews.ts';
import { findTasks } from '../../prisma/store/tasks.ts';
import { openBrowser, sees } from '../support/browser.ts';
import { startDashboard } from '../support/dashboard.ts';
import { useDatabase } from '../support/services.ts';
import { answersOf, syntheticCollection } from '../support/synthetic.ts';
import { uniqueName } from '../support/taskmill.ts';

const db = await useDatabase();
const ann = await issuePassword(db, uniqueName('ann'));
const bob = await issuePassword(db, uniqueName('bob'));
const env = { TASKMILL_HOME: inject('home') };
const [browser, keyed, withLogins] = await Promise.all([
  openBrowser(),
  startDashboard(env),
  startDashboard(env, '--login'),
]);
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
afterAll(() => Promise.all([browser.close(), keyed.stop(), withLogins.stop()]));

const WHOLE = answersOf();
const summary = (page: Page) => page.locator('[name=summary]');
const click = (page: Page, name: string) => page.getByRole('button', { name }).click();
const press = (page: Page, name: string) => Promise.all([page.waitForEvent('load'), click(page, name)]);
const setAside = (page: Page) => page.locator('.set-aside').allInnerTexts();

async function write(page: Page, text: string, outcome = 'Draft saved'): Promise<void> {
  await summary(page).fill(text);
  await sees(page, outcome);
}

async function writeOffline(page: Page, text: string): Promise<void> {
  await page.route(/\/draft$/, (route) => route.abort());
  await write(page, text, 'kept in this browser');
}

async function fillIn(page: Page): Promise<void> {
  for (const field of ['defect', 'clarity', 'fairness', 'time', 'confidence'] as const) {
    await page.locator(`[name=${field}][value="${WHOLE[field]!}"]`).check();
  }
  for (const field of ['clarityWhy', 'fairnessWhy', 'timeWhy', 'summary'] as const) {
    await page.locator(`[name=${field}]`).fill(WHOLE[field]!);
  }
}

/** A new task in review, and a browser in which Ann is logged in. */
async function newReview(dashboard = keyed, options: BrowserContextOptions = {}) {
  const { id, name } = await syntheticCollection(db, uniqueName('drafts'), { repos: 1, each: 3 });
  const tasks = await findTasks(db, id);
  await sendToReview(db, id, tasks, 0);
  const { candidateId, id: taskId } = tasks[0]!;
  const form = `${dashboard.url}/collections/${name}/review/label/${taskId}`;
  const context = await browser.newContext(options);
  context.setDefaultTimeout(60_000);

  async function open(url = form): Promise<Page> {
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }
  async function logIn({ name, password }: typeof ann): Promise<void> {
    const page = await open(dashboard.address);
    await page.goto(`${dashboard.url}/login`);
    await page.getByLabel('Name').fill(name);
    if (dashboard === withLogins) await page.getByLabel('Password').fill(password);
    await press(page, dashboard === withLogins ? 'Log in' : 'Go on');
    await page.close();
  }
  await logIn(ann);
  return {
    ...{ collectionId: id, candidateId, form, open, logIn },
    stored: async (reviewer = ann) =>
      (await db.draft.findFirst({ where: { candidateId, reviewerId: reviewer.id } }))?.answers,
    labels: () => db.label.findMany({ where: { candidateId } }),
  };
}

describe('a reload', () => {
  test('after a refusal keeps what was filled in since', async () => {
    const { open, stored } = await newReview();
    const page = await open();
    await summary(page).fill('One answer');
    await press(page, 'Submit');
    await sees(page, 'Write at least 50 characters.');
    expect(await summary(page).inputValue()).toBe('One answer');

    await fillIn(page);
    await sees(page, 'Draft saved');
    expect((await page.reload())?.request().method()).toBe('GET');
    expect(await summary(page).inputValue()).toBe(WHOLE.summary);
    expect(await stored()).toMatchObject({ summary: WHOLE.summary, confidence: '4' });
  });

  test('brings back what was typed offline, to the letter', async () => {
    const { open, stored } = await newReview();
    const page = await open();
    await write(page, 'Online');
    await writeOffline(page, '\nOffline');
    await page.unrouteAll();
    await page.reload();
    await sees(page, 'Draft saved');
    expect(await stored()).toMatchObject({ summary: '\nOffline' });
    expect(await summary(await open()).inputValue()).toBe('\nOffline');
  });

  test('by the Back button shows the newer draft, and not what the tab once held', async () => {
    const { open } = await newReview();
    const page = await open();
    await write(page, 'Older');
    await page.goto(keyed.url);
    await write(await open(), 'Newer');
    await page.goBack();
    expect(await summary(page).inputValue()).toBe('Newer');
  });
});

describe('an older tab', () => {
  test('skips without blanking a newer draft', async () => {
    const { form, open, stored } = await newReview();
    const older = await open();
    await write(await open(), 'Newer');
    await press(older, 'Skip');
    expect(older.url()).not.toBe(form);
    expect(await stored()).toMatchObject({ summary: 'Newer' });
  });

  test('has its answers set aside, and the reviewer chooses', async () => {
    const { open, stored } = await newReview();
    const older = await open();
    await write(await open(), 'Newer');
    await write(older, 'A first try', 'Not saved');
    await write(older, 'From the older tab', 'Not saved');
    expect(await stored()).toMatchObject({ summary: 'Newer' });

    await Promise.all([older.waitForEvent('load'), older.getByRole('link', { name: 'Compare' }).click()]);
    expect(await summary(older).inputValue()).toBe('Newer');
    expect(await setAside(older)).toEqual([expect.stringContaining('From the older tab')]);
    await press(older, 'Swap with the draft');
    expect(await summary(older).inputValue()).toBe('From the older tab');
    expect(await setAside(older)).toEqual([expect.stringContaining('Newer')]);
    await press(older, 'Discard');
    expect(await setAside(older)).toEqual([]);
    expect(await stored()).toMatchObject({ summary: 'From the older tab' });
  });

  test.each(['Submit', 'Skip'])('with no script loses neither side by %s', async (button) => {
    const { open, labels } = await newReview(keyed, { javaScriptEnabled: false });
    const older = await open();
    const newer = await open();
    await summary(newer).fill('Newer');
    await press(newer, 'Skip');
    await fillIn(older);
    await press(older, button);
    expect(await labels()).toEqual([]);
    expect(await summary(older).inputValue()).toBe('Newer');
    expect(await setAside(older)).toEqual([expect.stringContaining(WHOLE.summary!)]);
  });

  test('has its answers shown before the newer one submits', async () => {
    const { open, labels } = await newReview();
    const older = await open();
    const newer = await open();
    await fillIn(newer);
    await sees(newer, 'Draft saved');
    await write(older, 'An afterthought', 'Not saved');
    await press(newer, 'Submit');
    expect(await setAside(newer)).toEqual([expect.stringContaining('An afterthought')]);
    expect(await labels()).toEqual([]);
    await press(newer, 'Submit');
    expect(await labels()).toHaveLength(1);
  });
});

describe('an offline copy', () => {
  test('does not replace a complete draft from another browser', async () => {
    const { form, open, stored } = await newReview();
    const offline = await open();
    await writeOffline(offline, 'Old and offline');
    await offline.close();

    const elsewhere = await browser.newPage({
      storageState: { cookies: await offline.context().cookies(), origins: [] },
    });
    await elsewhere.goto(form);
    await fillIn(elsewhere);
    await sees(elsewhere, 'Draft saved');

    const back = await open();
    expect(await summary(back).inputValue()).toBe(WHOLE.summary);
    await sees(back, 'Compare');
    await back.reload();
    expect(await setAside(back)).toEqual([expect.stringContaining('Old and offline')]);
    expect(await stored()).toMatchObject({ summary: WHOLE.summary, confidence: '4' });
  });

  test("does not replace another tab's", async () => {
    const { open } = await newReview();
    const tabs = [await open(), await open()];
    for (const [i, tab] of tabs.entries()) await writeOffline(tab, `Tab ${i}`);
    for (const tab of tabs) await tab.close();
    const back = await open();
    await sees(back, 'Compare');
    await back.reload();
    const shown = [await summary(back).inputValue(), ...(await setAside(back))];
    expect(shown.map((text) => /Tab \d/.exec(text)?.[0]).sort()).toEqual(['Tab 0', 'Tab 1']);
  });

  test('that has no version is set aside too', async () => {
    const { collectionId, candidateId, open, stored } = await newReview();
    const page = await open();
    await write(page, 'Newer');
    const key = `taskmill-draft/${collectionId}/${candidateId}/${ann.id}/label`;
    await page.evaluate(`localStorage.setItem('${key}', 'labelsSeen=0&summary=Unversioned')`);
    await page.reload();
    await sees(page, 'Compare');
    await page.reload();
    expect(await setAside(page)).toEqual([expect.stringContaining('Unversioned')]);
    expect(await stored()).toMatchObject({ summary: 'Newer' });
  });
});

describe('"Draft saved" does not show', () => {
  test('once the label is in', async () => {
    const { open, stored } = await newReview();
    const late = await open();
    const page = await open();
    await fillIn(page);
    await press(page, 'Submit');
    await write(late, 'Too late', 'Not saved. You have reviewed this task already.');
    expect(await stored()).toBeUndefined();
  });

  test('once the task has left the review', async () => {
    const { candidateId, open } = await newReview();
    const page = await open();
    await db.review.delete({ where: { candidateId } });
    await write(page, 'Too late', 'Not saved. This task is no longer in review.');
  });

  test("for a proxy's own page", async () => {
    const page = await (await newReview()).open();
    await page.route(/\/draft$/, (route) => route.fulfill({ body: '<h1>Sign in to the network</h1>' }));
    await write(page, 'Not through', 'kept in this browser');
  });
});

describe.each([
  ['logins', withLogins],
  ['names', keyed],
])("with %s, Ann's form under Bob's", (_, dashboard) => {
  const REFUSAL = `This form was opened by ${ann.name}`;

  test.each(['Submit', 'Skip'])('is refused by %s, and works once she is back', async (button) => {
    const { open, logIn, stored, labels } = await newReview(dashboard);
    const page = await open();
    await fillIn(page);
    await sees(page, 'Draft saved');
    await logIn(bob);
    await click(page, button);
    await sees(page, REFUSAL);
    expect([await labels(), await stored(bob)]).toEqual([[], undefined]);

    await logIn(ann);
    await press(page, 'Submit');
    expect(await labels()).toMatchObject([{ reviewerId: ann.id, answers: { summary: WHOLE.summary } }]);
  });

  test('saves no draft for him, and its offline copy waits for her', async () => {
    const { open, logIn, stored } = await newReview(dashboard);
    const page = await open();
    await logIn(bob);
    await write(page, 'Only Ann says so', REFUSAL);
    await page.reload();
    expect([await summary(page).inputValue(), await stored(bob)]).toEqual(['', undefined]);

    await logIn(ann);
    await page.reload();
    await sees(page, 'Draft saved');
    expect(await stored()).toMatchObject({ summary: 'Only Ann says so' });
  });

  test('is refused with no script, and its answers wait for her', async () => {
    const { open, logIn, stored, labels } = await newReview(dashboard, { javaScriptEnabled: false });
    const page = await open();
    await fillIn(page);
    await logIn(bob);
    await press(page, 'Submit');
    expect([await labels(), await stored(bob)]).toEqual([[], undefined]);
    await sees(page, REFUSAL);
    expect(await setAside(await open())).toEqual([]);

    await logIn(ann);
    expect(await setAside(await open())).toEqual([expect.stringContaining(WHOLE.summary!)]);
  });
});

test('a form whose login has ended says so, and saves once there is a new one', async () => {
  const { open, logIn, stored } = await newReview(withLogins);
  const page = await open();
  await press(await open(), 'Sign out');
  await write(page, 'Signed out', 'You are signed out');
  await logIn(ann);
  await write(page, 'Signed in');
  expect(await stored()).toMatchObject({ summary: 'Signed in' });
});

test('a form that showed another statement gives no label until the new one has been read', async () => {
  const { open, candidateId, labels } = await newReview();
  const page = await open();
  await fillIn(page);
  await db.change.update({ where: { candidateId }, data: { statement: 'Another issue\nIt reads otherwise.\n' } });
  await press(page, 'Submit');
  await sees(page, 'have changed since you opened this task');
  await sees(page, 'It reads otherwise.');
  expect(await labels()).toEqual([]);

  await press(page, 'Submit');
  expect(await labels()).toMatchObject([{ answers: { summary: WHOLE.summary } }]);
});
