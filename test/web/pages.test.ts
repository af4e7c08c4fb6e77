// Pages in real Chromium, on collections that are written straight into the database.
import { afterAll, expect, inject, test } from 'vitest';
import { gradeOf } from '../../core/grading/grade.ts';
import { openEvaluation, settlePrediction } from '../../prisma/store/evaluations.ts';
import { findTasks } from '../../prisma/store/tasks.ts';
import { openBrowser, press, sees, textOf, visit } from '../support/browser.ts';
import { startDashboard } from '../support/dashboard.ts';
import { diffOf } from '../support/tasks.ts';
import { runOf } from '../support/runs.ts';
import { useDatabase } from '../support/services.ts';
import { addResults, suiteOf, syntheticCollection } from '../support/synthetic.ts';
import { succeed, uniqueName } from '../support/taskmill.ts';

const MARKUP = '<script>window.ran=1</script><img src=x onerror=window.ran=1>';

const db = await useDatabase();
const [browser, dashboard] = await Promise.all([openBrowser(), startDashboard({ TASKMILL_HOME: inject('home') })]);
afterAll(() => Promise.all([browser.close(), dashboard.stop()]));
const page = await visit(browser, dashboard.address);

/** The first six candidates of its first repository are tasks. */
async function newCollection(repos: number, each: number) {
  const { id: collectionId, name } = await syntheticCollection(db, uniqueName('pages'), { repos, each });
  const open = (path = '') => page.goto(`${dashboard.url}/collections/${name}${path}`);
  return { collectionId, name, open, tasks: await findTasks(db, collectionId) };
}

test('a collection whose repository errored says so, as status does', async () => {
  const { collectionId, name, open } = await newCollection(1, 2);
  const data = { outcome: 'errored', reason: 'git-error' };
  await db.repository.updateMany({ where: { collectionId, name: 'acme/no-ci' }, data });
  await open();
  expect(await textOf(page, '.heading .badge')).toBe('ended with errors');
  expect(await succeed(['status', name])).toMatch(/ended with errors[^]*1 errored/);
  await page.locator('[data-figure=errored]', { hasText: '1' }).click();
  await page.getByRole('row', { name: 'Repositories' }).getByRole('link').click();
  await sees(page, 'acme/no-ci');
});

test('a collection that --through holds back says so, and how to go on', async () => {
  const { collectionId, name, open } = await newCollection(1, 2);
  const data = { stage: 'environment', outcome: 'pending', reason: 'held-by-through' };
  await db.candidate.updateMany({ where: { collectionId }, data });
  await open();
  expect(await textOf(page, '.heading .badge')).toBe('held back');
  const advice = new RegExp(`2 held back[^]*taskmill resume ${name} --through filter`);
  expect(await textOf(page)).toMatch(advice);
  expect(await succeed(['status', name])).toMatch(advice);
});

test('a list refreshes and keeps a half-made choice, and a page stops once its candidate has ended', async () => {
  const { collectionId, open } = await newCollection(1, 1);
  const set = (outcome: string) => db.candidate.updateMany({ where: { collectionId }, data: { outcome } });
  await open('/candidates');
  await page.getByLabel('Stage').selectOption('harvest');
  await set('pending');
  await page.locator('.badge.pending').waitFor();
  expect(await page.getByLabel('Stage').inputValue()).toBe('harvest');

  await press(page, 'acme__r0-1');
  await page.locator('main[data-live]').waitFor();
  await set('accepted');
  await page.locator('main:not([data-live])').waitFor();
  await page.reload();
  expect(await page.locator('main[data-live]').count()).toBe(0);
});

test("an issue is Markdown that runs nothing, a commit message is not, and each can be had as an agent's text", async () => {
  const { open, tasks } = await newCollection(1, 1);
  const statement = [
    `Title\nCall __init__ and **strong** ${MARKUP}`,
    '[click](javascript:window.ran=1) [there](/logout) ![shot](https://images.invalid/a.png"onerror="window.ran=1)',
    '<iframe src="https://frames.invalid"></iframe><style>body{display:none}</style>\n',
  ].join('\n\n');
  for (const [statementSource, shown] of [
    ['issue', 'Call init and strong'],
    ['commit-message', 'Call __init__ and **strong**'],
    ['description', 'Call __init__ and **strong**'],
  ] as const) {
    await db.change.update({ where: { candidateId: tasks[0]!.candidateId }, data: { statement, statementSource } });
    await open('/candidates/acme__r0-1');
    expect(await textOf(page, '.prose')).toContain(`${shown} ${MARKUP}`);
    expect(await page.locator('.prose :is(script, img, iframe, style, a:not([href^="https://"]))').count()).toBe(0);
    await press(page, 'As an agent gets it');
    expect(await page.locator('pre').textContent()).toBe(statement);
  }
});

test('candidates are found by repository, number and title, and an unknown repository is not found', async () => {
  const { open } = await newCollection(2, 17);
  await open();
  await page.keyboard.press('/');
  await page.keyboard.type('ACME/R1 7');
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  const found = () => page.locator('[data-row]').allInnerTexts();
  // The title of number 17 has a 7.
  expect(await found()).toEqual(['acme__r1-17', 'acme__r1-7']);
  for (const [search, ids] of Object.entries({
    '#7': ['acme__r0-7', 'acme__r1-7'],
    'acme/r0#7': ['acme__r0-7'],
    'https://github.com/acme/r1/pull/7/files': ['acme__r1-7'],
    'THING mend 16': ['acme__r0-16', 'acme__r1-16'],
    M_nd: [],
    '99999999999999999999': [],
  })) {
    const response = await open(`/candidates?search=${encodeURIComponent(search)}`);
    expect([response?.status(), await found()], search).toEqual([200, ids]);
  }
  for (const path of ['?repo=acme/absent', '/candidates?repo=acme/absent', '?language=absent']) {
    expect([(await open(path))?.status(), await textOf(page)]).toEqual([
      404,
      expect.stringMatching(/has no repository.*absent/),
    ]);
  }
  expect((await open('?repo=ACME/R1'))?.status()).toBe(200);
});

test('[ and ] go through every tab, and n turns the page of the tests', async () => {
  const { open, tasks } = await newCollection(1, 1);
  await addResults(db, [tasks[0]!.candidateId], suiteOf(300));
  await open('/candidates/acme__r0-1/dockerfile');
  const after = async (key: string) => {
    await Promise.all([page.waitForEvent('load'), page.keyboard.press(key)]);
    return page.url().split('/').at(-1);
  };
  const visited = [await after(']'), await after('n'), await after(']'), await after('['), await after('[')];
  expect(visited).toEqual(['tests', 'tests?page=2', 'logs', 'tests', 'dockerfile']);
});

test('evaluations give scores with their errors, two runs side by side, and a patch beside its tests', async () => {
  const { collectionId, open, tasks } = await newCollection(1, 4);
  await db.candidate.update({ where: { id: tasks[0]!.candidateId }, data: { origin: 'commit' } });
  const intake = { sources: ['file'], unknown: [], filteredOut: [], duplicates: [], emptyPatches: [], missing: [] };
  /** `R` resolves a task, and `u` does not. */
  async function evaluate(model: string, marks: string): Promise<void> {
    const patch = Buffer.from(diffOf('a.js', 'bug\n', `${MARKUP}\n`));
    const predictions = tasks.map(({ candidateId }) => ({ candidateId, model, patch }));
    const { id: evaluationId } = await openEvaluation(db, collectionId, predictions, { intake, afresh: true });
    for (const [i, { id }] of (
      await db.prediction.findMany({ where: { evaluationId }, orderBy: { id: 'asc' } })
    ).entries()) {
      const result = runOf({ a: { new: 'pass', old: marks[i] === 'R' ? 'pass' : 'fail' } });
      const grade = gradeOf(result, { failToPass: ['a > new'], passToPass: ['a > old'] });
      await settlePrediction(db, id, { grade, imageId: 'image', log: 'what it printed', durationMs: 1 });
    }
  }
  await open('/evaluations');
  await sees(page, 'Nothing has been evaluated yet.');
  await evaluate('small', 'Ruuu');
  await evaluate(MARKUP, 'RRRu');
  await open('/evaluations');
  expect(await textOf(page, 'tbody')).toMatch(/2: <script>[^]*75\.0% ± 25\.0[^]*1: small[^]*25\.0% ± 25\.0/);

  await press(page, '1: small');
  expect(await textOf(page, '#scores')).toMatch(
    /go language\s+4\s+25\.0% ± 25\.0\s+commit origin\s+1\s+100\.0%\s+issue origin\s+3\s+0\.0%/,
  );
  expect(await page.locator('.whisker').first().getAttribute('d')).toContain('M0 50H50');

  await press(page, 'Evaluations');
  await press(page, 'Side by side');
  expect(await textOf(page)).toMatch(
    /\+50\.0 ± 28\.9[^]*All tasks\s+4\s+25\.0% ± 25\.0\s+75\.0% ± 25\.0[^]*They differ on 2 tasks/,
  );

  await press(page, 'unresolved');
  expect(await textOf(page, '#patch')).toContain(MARKUP);
  expect(await textOf(page, '#deciding')).toMatch(/Pass-to-pass tests that did not pass\s+a > old/);
  const [patch, tests] = await Promise.all(['#patch', '#deciding'].map((each) => page.locator(each).boundingBox()));
  expect(tests!.y).toBe(patch!.y);
  expect(await page.evaluate('window.ran')).toBeUndefined();
  for (const path of ['3', '1?run=1.2', '1/acme__r0-1/2', 'compare?a=1.1&b=x']) {
    expect((await open(`/evaluations/${path}`))?.status(), path).toBe(404);
  }
});
