import { beforeAll, expect, test } from 'vitest';
import type { evaluationJson } from '../../cli/output/evaluation.ts';
import { useFolders } from '../support/folders.ts';
import { startGitHub } from '../support/github/server.ts';
import { feature, LIBRARY } from '../support/library.ts';
import { configFile, inTurn, useModels } from '../support/model-endpoint.ts';
import { collectFolders, endings, funnel, json, list, succeed, taskmill, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const repository = await newRepository();
const name = uniqueName('evolution');
const PAIR = 'example__lib-8';
const SECRET = 'only-in-the-target';

const write = (...names: string[]) =>
  names.map((each) => `echo "module.exports = '${each}';" > src/${each}.js`).join('; ');
const LOOK = `grep -rsl ${SECRET.replace('-', '[-]')} /testbed /taskmill /tmp; git log --all --oneline | wc -l; ls test`;
const WORK = [
  write('a', 'b'),
  `${write('c')}; rm src/one.js src/a.js`,
  `git checkout src/one.js; ${write('a', 'd', 'e')}`,
];
let round = 0;

const { model, answered } = await useModels({
  architect(heard) {
    const requirement = { location: 'src', description: `Step ${round}`, contract: 'As named', acceptance: 'It loads' };
    return inTurn(heard, { run: LOOK }, { say: { requirements: [requirement] } });
  },
  programmer: (heard) => (heard.step === 1 ? { run: `${LOOK}; ${WORK[round++]!}` } : { say: { summary: 'Done.' } }),
});

const manifest = (version: string, more = {}) => ({
  'package.json': JSON.stringify({ name: 'lib', version, scripts: { test: 'node --test' }, ...more }),
});
let config: string;
let [current, target] = ['', ''];

beforeAll(async () => {
  await repository.commit('Start', { ...LIBRARY, ...manifest('0.1.0', { dependencies: { semver: '7.6.0' } }) });
  await repository.commit('A small step', feature('zero'));
  current = await repository.commit('Drop the dependency', manifest('0.2.0'));
  await repository.commit('Add a', feature('a'));
  await repository.git('checkout', '--quiet', '-b', 'side');
  await repository.commit('Try a dependency', manifest('0.2.0', { dependencies: { semver: '7.6.0' } }));
  await repository.commit('Do without', { ...manifest('0.2.0'), ...feature('b') });
  await repository.git('checkout', '--quiet', 'main');
  await repository.git('merge', '--no-ff', '--message=Merge', 'side');
  await repository.commit('Release', { ...manifest('1.0.0'), ...feature('c') });
  await repository.commit('Add d', feature('d'));
  target = await repository.commit('Add e', { ...feature('e'), 'src/e.js': `module.exports = 'e'; // ${SECRET}\n` });
  config = await configFile(newFolder(), { evolution: { minLines: 2 } });
  await collectFolders(
    name,
    { 'example/lib': repository },
    '--kind',
    'evolution',
    '--config',
    config,
    '--repeats',
    '2',
  );
});

const evaluate = (...args: string[]) => json<ReturnType<typeof evaluationJson>>(['evaluate', name, ...args]);

test('a span runs along first parents until the dependencies change, and its gap is what only the target passes', async () => {
  const rows = await list(name);
  expect(endings(rows)).toEqual({ 2: 'too-few-lines', 8: 'accepted' });
  expect(rows[1]).toMatchObject({
    baseCommit: current,
    failToPass: ['a', 'b', 'c', 'd', 'e'].map((each) => `test/${each}.test.js > ${each}`),
    passToPass: ['test/one.test.js > is one', 'test/zero.test.js > zero'],
  });
  expect((await funnel(name)).harvest).toMatchObject({ unit: 'pair', entered: 2, passed: 1 });
  expect(await json(['show', name, PAIR])).toMatchObject({ change: { resultCommit: target } });
});

test('the reference change scores 1, and no change 0', async () => {
  expect((await evaluate('--predictions', 'gold')).evolution).toMatchObject({ evoScore: 1, solved: 1 });
  expect((await evaluate('--predictions', 'empty')).evolution).toMatchObject({ evoScore: 0, solved: 0 });
});

test('an attempt of three rounds with one regression gets the scores that were worked out for it', async () => {
  const models = await configFile(newFolder(), {
    models: { architect: model('architect'), programmer: model('programmer') },
  });
  const { resolved, tasks } = await evaluate('--solve', '--config', models);
  expect(resolved).toEqual([PAIR]);
  // 2 of 7 pass at the start, and then 4, 3 and 7. So the changes are 2/5, 1/5, and 1 for the other 18 rounds.
  expect(tasks[0]?.attempts[0]?.evolution).toMatchObject({
    rounds: [
      { passed: 4, normalisedChange: 0.4, broken: [] },
      { passed: 3, normalisedChange: 0.2, broken: ['test/a.test.js > a', 'test/one.test.js > is one'] },
      { passed: 7, normalisedChange: 1, broken: [] },
    ],
    ...{ evoScore: expect.closeTo(0.93), solved: true, regressionsByCount: 1, regressionsByTest: 1 },
  });
  expect(await succeed(['evaluate', name, '--report'])).toContain('EvoScore 0.930; regressions 1 by count, 1 by test');
});

test("the architect sees the failures, the programmer only the requirements, and neither the target's source", () => {
  const [architect, programmer] = [answered('architect'), answered('programmer')];
  expect(architect[0]?.prompt).toContain("Cannot find module '../src/a'");
  expect(architect[1]?.last).toMatch(/^1\na\.test\.js\n/);
  expect(programmer[0]?.prompt).toMatch(/^BEGIN requirements \w+\n[^]*Step 0[^]*\nEND requirements \w+$/);
  expect(programmer[1]?.last).toMatch(/^1\none\.test\.js\nzero\.test\.js\n/);
  expect(JSON.stringify([architect, programmer])).not.toContain(SECRET);
});

test('a history that has grown gives a pair that starts where the last one ended', async () => {
  await repository.commit('Add f and g', { ...feature('f'), ...feature('g') });
  await succeed(['collect', name, '--through', 'harvest']);
  expect((await list(name)).slice(2)).toMatchObject([{ number: 9, baseCommit: target, outcome: 'pending' }]);
});

test('pairs are found in a repository on GitHub too', async () => {
  const github = await startGitHub({ repositories: [{ name: 'example/lib', folder: repository.folder }] });
  const other = uniqueName('evolution');
  const collect = ['collect', other, '--kind', 'evolution', '--repo', 'example/lib', '--through', 'harvest'];
  await succeed([...collect, '--config', config], { GITHUB_TOKEN: github.token, GITHUB_API_URL: github.url }).finally(
    () => github.close(),
  );
  expect(endings(await list(other))).toEqual({ 2: 'too-few-lines', 9: 'held-by-through' });
});

test.each([
  [['collect', name, '--kind', 'pull-request'], 'Start another collection'],
  [['export', name, '--format', 'swe-bench', '--out', '-'], 'swe-ci is the format'],
  [['evaluate', name, '--solve'], 'models.architect and models.programmer'],
])('%j is refused', async (args, why) => {
  expect(await taskmill(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(why) });
});
