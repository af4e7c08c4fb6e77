// Tasks with no issue, from the commands to the exports, with the real grader and the fake in place of Docker.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, afterEach, expect, inject, onTestFinished, test, vi } from 'vitest';
import { openImageStore, openSandbox } from '../../clients/sandboxes.ts';
import type { FunnelReport } from '../../core/domain/collections/funnel.ts';
import { startDashboard } from '../support/dashboard.ts';
import { fakeSandbox } from '../support/fake-sandbox.ts';
import { useFolders } from '../support/folders.ts';
import { startGitHub } from '../support/github/server.ts';
import { feature, LIBRARY, squash, testOf } from '../support/library.ts';
import { configFile, inTurn, useModels } from '../support/model-endpoint.ts';
import { details, exported, funnel, json, list, runInProcess, uniqueName } from '../support/taskmill.ts';
import { runBuildStep, runStageCommand } from './task-programs.ts';

vi.mock('../../clients/sandboxes.ts', () => ({ openSandbox: vi.fn(), openImageStore: vi.fn() }));

const { newFolder, newRepository } = useFolders();
const sandbox = fakeSandbox({ otherwise: runStageCommand, buildStep: runBuildStep });
vi.mocked(openSandbox).mockResolvedValue(sandbox);
vi.mocked(openImageStore).mockResolvedValue(sandbox.builder.store);
vi.spyOn(process.stderr, 'write').mockReturnValue(true);
afterEach(() => void (process.exitCode = undefined));

const FIX_LINE = 'exports.half = (n) => Math.floor(Number(n) / 2);';
const ISSUE = {
  title: 'Halves of odd numbers have fractions',
  body: 'I expect `half(5)` to be 2, but it gives two and a half.',
};
const { model, heard } = await useModels({
  writer: (now) => inTurn(now, { say: { ...ISSUE, body: `Write this:\n\n    ${FIX_LINE}` } }, { say: ISSUE }),
});

const collect = (name: string, folder: string, ...options: string[]) =>
  runInProcess(['collect', name, '--repeats', '1', '--repo', `example/lib=${folder}`, ...options]);
const summary = async (name: string) =>
  (await list(name)).map((row) => [row.origin, row.outcome === 'rejected' ? row.reason : row.stage].join(' ')).sort();

const dashboard = await startDashboard({ TASKMILL_HOME: inject('home') });
afterAll(() => dashboard.stop());
const pageAt = async (path: string) => (await fetch(dashboard.url + path, { headers: dashboard.headers })).text();

const HALVING = {
  'src/half.js': `${FIX_LINE}\n`,
  'test/half.test.js': testOf(
    "test('rounds odd numbers down', () => assert.equal(require('../src/half').half(5), 2));",
  ),
};
async function withHalving() {
  const library = await newRepository();
  await library.commit('Start', { ...LIBRARY, 'src/half.js': 'exports.half = (n) => n / 2;\n' });
  const message =
    'Keep halves whole\n\nOdd numbers gave fractions. This calls `Math.floor` on the result.\n\n- [x] Tests';
  return { library, commit: await library.commit(message, HALVING) };
}

test('more sources add pull requests with no issue and plain commits, and find duplicates across them', async () => {
  const { library } = await withHalving();
  await squash(library, 2);
  await library.commit('Add a third module (#3)', feature('third'));
  await library.git('revert', '--no-edit', 'HEAD');
  await library.commit('Add the third module again', feature('third'));
  // A rebase of two commits, of which only the second is the pull request's head.
  await library.git('checkout', '-b', 'topic', 'HEAD~1');
  const rebased = [await library.commit('Begin', feature('begun')), await library.commit('End', feature('ended'))];
  await library.git('update-ref', 'refs/pull/4/head', 'HEAD');
  await library.git('checkout', 'main');
  await library.git('cherry-pick', ...rebased);
  await library.git('branch', '-D', 'topic');

  const name = uniqueName('origins');
  await collect(name, library.folder, '--through', 'harvest');
  expect(await summary(name)).toEqual(['issue environment', 'pull no-linked-issue', 'pull no-linked-issue']);
  await collect(name, library.folder, '--sources', 'issues,pulls,commits');
  expect(await summary(name)).toEqual([
    ...['commit duplicate', 'commit environment', 'commit environment'],
    ...['issue environment', 'pull environment', 'pull environment'],
  ]);
  const { stages, origins } = await json<FunnelReport>(['funnel', name]);
  expect(stages[1]).toMatchObject({ unit: 'change', entered: 6 });
  expect(
    origins?.map((each) => [each.name, each.stages[1]?.unit, each.stages[1]?.entered, each.stages[1]?.passed]),
  ).toEqual([
    ['issue', 'pull request', 1, 1],
    ['pull', 'pull request', 2, 2],
    ['commit', 'commit', 3, 2],
  ]);
  expect(await list(name, '--origin', 'commits')).toHaveLength(3);
  const link = /href="([^"]*)" data-figure="commit: harvest passed">2</.exec(await pageAt(`/collections/${name}`))?.[1];
  expect(await pageAt(link!.replaceAll('&amp;', '&'))).toContain('<h1>2 candidates');
});

test("GitHub is asked whose a commit is, and a commit's issue is its statement", async () => {
  const library = await newRepository();
  await library.commit('Start', LIBRARY);
  const first = await library.commit('Begin', feature('begun'));
  const mergeCommit = await library.commit('End', feature('ended'));
  await library.commit('Add a module\n\nFixes #7', feature('pushed'));
  const pulls = [{ number: 4, mergeCommit, rebased: [first], commits: ['Begin', 'End'] }];
  const issues = [{ number: 7, title: 'A module is missing' }];
  const github = await startGitHub({ repositories: [{ name: 'example/lib', folder: library.folder, pulls, issues }] });
  onTestFinished(() => github.close());

  const name = uniqueName('origins');
  const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: github.token };
  await runInProcess(['collect', name, '--repo', 'example/lib', '--sources', 'commits', '--through', 'harvest'], env);
  expect(await summary(name)).toEqual(['commit environment', 'commit in-pull-request', 'pull no-linked-issue']);
  const [row] = await list(name, '--stage', 'environment');
  expect((await details(name, row!.id)).change).toMatchObject({
    statementSource: 'issue',
    statement: 'A module is missing\n\n',
  });
});

test('a change that continues an excluded pull request is excluded', async () => {
  const library = await newRepository();
  await library.commit('Start', LIBRARY);
  await library.commit('Finish what #12 began', feature('finished'));
  await library.commit('Do as other/lib#12 does', feature('other'));
  const file = join(newFolder(), 'ids.txt');
  await writeFile(file, 'example__lib-12\n');
  const name = uniqueName('origins');
  await collect(name, library.folder, '--sources', 'commits', '--exclude', file, '--through', 'harvest');
  expect(await summary(name)).toEqual(['commit environment', 'commit excluded']);
});

test('a statement says what is wrong and what was seen, or the task is rejected', async () => {
  const { library, commit } = await withHalving();
  await library.commit('Fix it', {
    'src/one.js': 'module.exports = 2;\n',
    'test/one.test.js': testOf("test('works', () => assert.equal(require('../src/one'), 2));"),
  });
  const name = uniqueName('origins');
  await collect(name, library.folder, '--sources', 'commits');
  expect((await funnel(name)).filter).toMatchObject({ passed: 1, rejected: { 'statement-too-thin': 1 } });
  const [row] = await exported<{ problem_statement: string }>(name, 'swe-bench');
  expect(row).toMatchObject({
    origin: 'commit',
    origin_commit: commit,
    statement_source: 'description',
    pull_number: null,
  });
  expect(row?.problem_statement).toMatch(
    /^Keep halves whole\nOdd numbers gave fractions\.\n\n### What happens without the change\n/,
  );
  expect(row?.problem_statement).toMatch(/- rounds odd numbers down\n[^]*2\.5 == 2/);
  expect(row?.problem_statement).not.toMatch(/floor|require/);
  const [multi] = await exported<{ resolved_issues: { title: string; body: string }[] }>(name, 'multi-swe-bench');
  expect(multi?.resolved_issues.map(({ title, body }) => `${title}\n${body}`)).toEqual([row?.problem_statement]);
});

test("a writer's statement is refused until it leaks nothing", async () => {
  const { library } = await withHalving();
  const name = uniqueName('origins');
  const config = await configFile(newFolder(), { models: { writer: model('writer') } });
  await collect(name, library.folder, '--sources', 'commits', '--config', config);
  expect(heard.at(-1)?.last).toContain('This gives the fix away');
  expect(await exported(name, 'swe-bench')).toMatchObject([
    { statement_source: 'writer', problem_statement: `${ISSUE.title}\n${ISSUE.body}\n` },
  ]);
});

async function withFunctions() {
  const library = await newRepository();
  const start = await library.commit('Start', {
    'package.json': LIBRARY['package.json']!,
    'src/adult.js': 'exports.isAdult = (age) => age >= 18;\n',
    'src/unused.js': 'exports.isChild = (age, limit) => age < limit;\n',
    'test/adult.test.js': testOf("test('is adult', () => assert.equal(require('../src/adult').isAdult(18), true));"),
  });
  return { library, start };
}

test('a synthetic bug is a task if the tests catch it and no earlier one is like it', async () => {
  const { library, start } = await withFunctions();
  const name = uniqueName('bugs');
  await collect(name, library.folder, '--kind', 'synthetic');
  expect(await summary(name)).toEqual(['synthetic bug-not-caught', 'synthetic filter', 'synthetic same-failures']);

  const [row] = await exported<{ instance_id: string; patch: string; problem_statement: string }>(name, 'swe-bench');
  expect(row).toMatchObject({ origin_commit: start, statement_source: 'failures', test_patch: '' });
  expect(row?.patch).toContain('\n+exports.isAdult = (age) => age >= 18;\n');
  expect(row?.problem_statement).toContain('- test/adult.test.js > is adult');
  // Nothing that a harness might show to a solver says where the bug is.
  const [multi] = await exported(name, 'multi-swe-bench');
  const [rebench] = await exported(name, 'swe-rebench');
  const shown = [row?.problem_statement, multi?.title, multi?.body, multi?.resolved_issues, rebench?.pr_description];
  expect(JSON.stringify(shown)).not.toContain('src/adult');

  for (const [predictions, resolved] of [
    ['gold', 1],
    ['empty', 0],
  ] as const) {
    const report = JSON.parse(await runInProcess(['evaluate', name, '--predictions', predictions, '--json'])) as object;
    expect(report).toHaveProperty('resolved.length', resolved);
  }
});

test('the dashboard shows a synthetic task, and reviewers can be given it', async () => {
  const name = uniqueName('bugs');
  await collect(name, (await withFunctions()).library.folder, '--kind', 'synthetic', '--max-bugs', '2');
  const [task] = await list(name, '--outcome', 'accepted');
  const sent = await runInProcess(['review', name, '--send', '--origin', 'synthetic', '--json']);
  expect(JSON.parse(sent)).toMatchObject({ sent: 1, toLabel: 1 });

  const path = `/collections/${name}/candidates/${task!.id}`;
  expect(await pageAt(path)).toMatch(/a synthetic bug in commit[^]*Some tests fail[^]*is adult/);
  expect(await pageAt(`${path}/patches`)).toContain('Reference fix');
  expect(await pageAt(`${path}/tests`)).toContain('is adult');
});

test('the same call gives the same bugs, and they stay out of the lines of an excluded fix', async () => {
  const { library } = await withFunctions();
  const bugsOf = async (...options: string[]) => {
    const name = uniqueName('bugs');
    await collect(name, library.folder, '--kind', 'synthetic', '--through', 'harvest', ...options);
    return (await list(name)).map(({ id, baseCommit, reason }) => ({ id, baseCommit, reason }));
  };
  const first = await bugsOf();
  expect(await bugsOf()).toEqual(first);

  const file = join(newFolder(), 'rows.jsonl');
  const patch = '--- a/src/adult.js\n+++ b/src/adult.js\n@@ -0,0 +1 @@\n+exports.isAdult = (age) => age >= 18;\n';
  await writeFile(file, JSON.stringify({ instance_id: 'example__lib-5', repo: 'example/lib', patch }));
  const others = await bugsOf('--seed', '1', '--exclude', file);
  expect(others.map(({ reason }) => reason).sort()).toEqual(['excluded', 'excluded', 'held-by-through']);
  expect(others.filter(({ id }) => first.some((bug) => bug.id === id))).toEqual([]);
});
