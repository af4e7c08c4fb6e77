import { beforeAll, expect, test } from 'vitest';
import type { FunnelReport } from '../../core/domain/collections/funnel.ts';
import { useFolders } from '../support/folders.ts';
import { LIBRARY, testOf } from '../support/library.ts';
import { configFile, inTurn, useModels } from '../support/model-endpoint.ts';
import { endings, exported, funnel, json, list, details, succeed, taskmill, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const name = uniqueName('models');
const env = { LOCAL_API_KEY: 'key-that-must-not-travel' };
const HINT = 'Just export the name.';
const label = (verdict: string, code: string, hints: string[] = []) => ({
  say: { reasoning: 'As scripted.', verdict, codes: [code], hints },
});
let refusals = 0;

const { model, answered } = await useModels({
  screener(heard) {
    // More than the SDK waits out by itself.
    if (refusals++ < 4) return { status: 429 };
    if (heard.prompt.includes('Add vague')) return label('unusable', 'B4');
    if (heard.prompt.includes('Add garbled')) return inTurn(heard, { say: 'Looks fine!' }, { say: '{"verdict": 1}' });
    return inTurn(heard, label('clear', 'A', ['Words that it never had']), label('clear', 'A', [HINT]));
  },
  installer: (heard) =>
    inTurn(
      heard,
      { run: 'cat NOTES.txt; env; ls /sys/class/net' },
      { say: { reasoning: '', recipe: { prepare: ['node tools/no-such-tool.js'] } } },
      {
        say: `Found it.\n\`\`\`json\n${JSON.stringify({ reasoning: '', recipe: { prepare: ['node tools/table.js'] } })}\n\`\`\``,
      },
    ),
});
const models = {
  screener: model('screener'),
  installer: model('installer', { provider: 'anthropic', keyVariable: 'LOCAL_API_KEY' }),
};
let held: FunnelReport;

beforeAll(async () => {
  const repository = await newRepository();
  await repository.commit('Start', {
    ...LIBRARY,
    'NOTES.txt': 'The table comes from tools/table.js.\n',
    'tools/table.js': "require('fs').writeFileSync('src/table.js', 'module.exports = {};');\n",
  });
  for (const [i, word] of ['vague', 'garbled', 'older', 'newer'].entries()) {
    const checks = `require('../src/table');\ntest('${word}', () => assert.equal(require('../src/${word}'), '${word}'));`;
    await repository.commit(`Add ${word} (#${i + 1})\n\n${HINT}\n\nFixes #${i + 11}`, {
      [`src/${word}.js`]: `module.exports = '${word}';\n`,
      'test/latest.test.js': testOf(checks),
    });
  }
  const tight = await configFile(newFolder(), { models, agents: { maxSpend: 3 } });
  const collect = ['collect', name, '--repo', `example/gen=${repository.folder}`, '--repeats', '1', '--config', tight];
  expect(await taskmill(collect)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Set LOCAL_API_KEY') });
  held = await json(collect, env);
  await succeed(['resume', name, '--config', await configFile(newFolder(), { agents: { maxSpend: 100 } })], env);
});

test('a spent budget holds the work back, and a larger one goes on without paying again', () => {
  expect(held.stages.map((stage) => stage.held['budget-spent'] ?? 0).slice(2, 4)).toEqual([3, 1]);
  expect(held.models?.cost).toBe(3);
  expect(answered('screener')).toHaveLength(7);
  expect(answered('installer')).toHaveLength(3);
});

test('each statement ends with a named reason, and the funnel gives the cost of a task', async () => {
  expect(endings(await list(name))).toEqual({
    1: 'unusable-statement',
    2: 'unreadable-answer',
    3: 'accepted',
    4: 'accepted',
  });
  expect((await funnel(name)).statement).toMatchObject({ entered: 4, passed: 2 });
  expect((await json<FunnelReport>(['funnel', name])).models).toMatchObject({ calls: 10, cost: 10, costPerTask: 5 });
  expect(await succeed(['funnel', name])).toContain('cost 10.00, or 5.00 for each of 2 tasks');
});

test('the installer sees what failed, its recipe must build, and the neighbour reuses it', async () => {
  const [first, second, third] = answered('installer');
  expect(first?.prompt).toContain("Cannot find module '../src/table'");
  expect(second?.last).toContain('The table comes from');
  expect(third?.last).toContain('no-such-tool.js');
  const builds = async (number: number) =>
    (await details(name, `example__gen-${number}`)).builds.map(({ origin, cause }) => [origin, cause !== null]);
  expect((await builds(4)).slice(-2)).toEqual([
    ['written by installer', true],
    ['written by installer', false],
  ]);
  expect(await builds(3)).toEqual([['as for the nearest commit, example__gen-4', false]]);
});

test('a key goes to its own endpoint alone, and the container has neither it nor a network', () => {
  const [, { key, last } = { key: '', last: '' }] = answered('installer');
  expect(key).toBe(env.LOCAL_API_KEY);
  expect(last).not.toContain(key);
  expect(last).toMatch(/\nlo\n/);
  expect(last).not.toMatch(/\neth0\n/);
  expect(answered('screener')[0]?.key).toBeUndefined();
});

test('hints are hidden in every export, the original is kept, and labels name their model', async () => {
  const [row] = await exported(name, 'multi-swe-bench');
  expect(row).toMatchObject({
    problem_statement: expect.stringContaining('[HIDDEN]'),
    flags: ['model-written-recipe'],
    model_labels: {
      labelled_by: 'model',
      statement: { model: 'screener', verdict: 'clear', codes: ['A'], hidden_passages: 1 },
      recipe: { model: 'installer' },
    },
  });
  expect(JSON.stringify([row?.problem_statement, row?.resolved_issues])).not.toContain(HINT);
  expect(await details(name, 'example__gen-4')).toMatchObject({
    screening: { original: expect.stringContaining(HINT) },
  });
});
