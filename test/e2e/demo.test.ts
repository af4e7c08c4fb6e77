import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { openBrowser, press, textOf, visit } from '../support/browser.ts';
import { startDashboard } from '../support/dashboard.ts';
import { useFolders } from '../support/folders.ts';
import { inImage, settings, useDatabase } from '../support/services.ts';
import { endings, exported, funnel, list, details, succeed } from '../support/taskmill.ts';

interface SweBenchRow {
  patch: string;
  image: string;
  eval_script: string;
  FAIL_TO_PASS: string[];
  PASS_TO_PASS: string[];
}

const db = await useDatabase();
const { newFolder } = useFolders();
const FLIP = 'test/slug.test.js > drops punctuation';
let output: string;

beforeAll(async () => {
  await db.collection.deleteMany({ where: { name: 'demo' } });
  await rm(join(settings.home, 'demo'), { recursive: true, force: true });
  output = await succeed(['demo']);
});

test('each pull request ends with the right reason, and the funnel adds up', async () => {
  const rows = await list('demo');
  expect(endings(rows)).toEqual({
    2: 'accepted',
    4: 'regression',
    6: 'no-fail-to-pass',
    7: 'no-linked-issue',
    9: 'flaky',
    11: 'build-failed',
  });
  expect(rows[0]).toMatchObject({
    id: 'example__widgets-2',
    issues: [1],
    testFiles: ['test/slug.test.js'],
    fixFiles: ['src/slug.js'],
    failToPass: [FLIP],
  });
  expect(rows.at(-1)?.cause).toBe('invalid-manifest');
  expect(Object.values(await funnel('demo')).map(({ entered }) => entered)).toEqual([1, 6, 5, 4, 4]);
  expect(output).toMatch(/^harvest +█+░+ +5 of 6 pull requests passed$/m);
});

test('an accepted task has run three times with the fix and three without, and a certain rejection once', async () => {
  const runsOf = async (number: number) =>
    (await details('demo', `example__widgets-${number}`)).runs.map(({ state, guarded }) =>
      guarded ? `guarded ${state}` : state,
    );
  expect(await runsOf(2)).toEqual(['fix', 'test', 'base', 'test', 'fix', 'guarded fix', 'guarded test']);
  expect(await runsOf(6)).toEqual(['fix', 'test', 'base']);
});

test('show tells each decision and attempt, and ends with the failing log and what to try', async () => {
  const told = await succeed(['show', 'demo', 'example__widgets-11']);
  expect(told).toMatch(
    /screen: passed[^]*closes #10[^]*environment: rejected[^]*recipe 1[^]*End of the build log[^]*internal:helpers[^]*What to try[^]*install:/,
  );
  expect(await succeed(['show', 'demo', 'example__widgets-11', '--dockerfile'])).toMatch(
    /^FROM toolchain AS dependencies$/m,
  );
  expect(await succeed(['show', 'demo', 'example__widgets-4', '--log', 'fix'])).toContain('shows cents');
});

test('a rejection shows the tests that decided it, in show and in the dashboard', async () => {
  const [browser, dashboard] = await Promise.all([openBrowser(), startDashboard({ TASKMILL_HOME: settings.home })]);
  onTestFinished(async () => {
    await Promise.all([browser.close(), dashboard.stop()]);
  });
  const page = await visit(browser, dashboard.address);
  async function bothOf(number: number): Promise<string[]> {
    await page.goto(`${dashboard.url}/collections/demo/candidates/example__widgets-${number}`);
    return [await textOf(page), await succeed(['show', 'demo', `example__widgets-${number}`])];
  }

  for (const told of await bothOf(4))
    expect(told).toMatch(/Broken by the fix[^]*> shows cents[^]*From the fix log[^]*\$1\.50/);
  for (const told of await bothOf(6)) {
    expect(told).toMatch(
      /Tests in the touched files[^]*> stops at the top\s+(base: )?absent\W+(test: )?pass\W+(fix: )?pass/,
    );
    expect(told).not.toMatch(/shows cents|the fix log/);
  }
  for (const told of await bothOf(9)) expect(told).toMatch(/Flaky tests[^]*pass, fail[^]*fail, pass/);
  await press(page, 'Tests');
  const flaky = await page.locator('tr:has(.badge.flaky)').allInnerTexts();
  expect(flaky).toEqual([expect.stringContaining('pass'), expect.stringContaining('pass')]);
});

test('a second demo repeats nothing', async () => {
  const ofDemo = { where: { candidate: { collection: { name: 'demo' } } } };
  const counts = async () => [
    await db.run.count(ofDemo),
    await db.build.count(ofDemo),
    await db.decision.count(ofDemo),
  ];
  const before = await counts();
  await succeed(['demo']);
  expect(await counts()).toEqual(before);
});

test('an export gives the same bytes each time', async () => {
  const out = join(newFolder(), 'new', 'tasks.jsonl');
  await succeed(['export', 'demo', '--format', 'swe-bench', '--out', out]);
  expect(await readFile(out, 'utf8')).toBe(
    `${await succeed(['export', 'demo', '--format', 'swe-bench', '--out', '-'])}\n`,
  );
});

test("the swe-bench row's script passes every listed test with its patch, and not without", async () => {
  const [row] = await exported<SweBenchRow>('demo', 'swe-bench');
  const { image, patch, eval_script: script, FAIL_TO_PASS, PASS_TO_PASS } = row!;
  const passedAfter = async (prepare: string) => {
    const log = await inImage(image, `${prepare} && bash /eval.sh 2>&1`, { 'eval.sh': script, 'gold.patch': patch });
    const results = log.split('>>>>> Start Test Output')[1]?.split('>>>>> End Test Output')[0] ?? '';
    return [...results.matchAll(/^\[PASSED\] (.+)$/gm)].map((match) => match[1]);
  };
  expect(await passedAfter('git apply /gold.patch')).toEqual(
    expect.arrayContaining([...FAIL_TO_PASS, ...PASS_TO_PASS]),
  );
  const withoutFix = await passedAfter('rm test/slug.test.js');
  expect(withoutFix).toEqual(expect.arrayContaining(PASS_TO_PASS));
  expect(withoutFix).not.toContain(FLIP);
});

test('the image holds the base commit, clean, and nothing later', async () => {
  const [task] = await list('demo', '--outcome', 'accepted');
  const commits = 'git cat-file --batch-all-objects --batch-check | awk \'$2 == "commit" { print $1 }\'';
  const later = "git cat-file --batch-all-objects --batch | grep -ac 'drops punctuation'";
  const log = await inImage(task!.image!, `${commits}; git status --porcelain; git remote; git tag; ${later}`);
  expect(log).toBe(`${task!.baseCommit!}\n0\n`);
});
