import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { RUNNERS } from '../../ecosystems/runners.ts';
import { isChosen } from '../support/examples/choice.ts';
import { EXAMPLES, planOfExample } from '../support/examples/index.ts';
import type { Example } from './examples/example.ts';
import { avaExample, tapeExample, tapExample } from './examples/programs.ts';
import { jestExample, mochaExample, nodeTestExample, vitestExample } from './examples/suites.ts';
import { git, installed, GraderHarness } from './harness.ts';

interface Case extends Example {
  name: string;
  /** The date as of which the package's own dependencies resolve. */
  before?: string;
}

const CASES: Case[] = [
  { name: 'jest@19.0.2', before: '2017-04-01', ...jestExample(19) },
  { name: 'jest@22.4.4', before: '2018-06-01', ...jestExample(22) },
  { name: 'jest@30.0.5', before: '2025-08-01', ...jestExample(30) },
  { name: 'vitest@0.34.6', before: '2023-11-01', ...vitestExample(0) },
  { name: 'vitest@3.2.4 vite@6.4.1', before: '2025-11-15', ...vitestExample(3) },
  { name: 'vitest@4.0.8 vite@6.4.1', before: '2025-11-15', ...vitestExample(4) },
  { name: 'mocha@2.5.3', before: '2017-01-01', ...mochaExample(2) },
  { name: 'mocha@11.7.1', before: '2025-08-01', ...mochaExample(11) },
  { name: 'node:test', ...nodeTestExample() },
  { name: 'ava@3.15.0', before: '2021-06-01', ...avaExample() },
  { name: 'ava@6.4.1', before: '2025-08-01', ...avaExample() },
  { name: 'tape@4.6.3', before: '2017-01-01', ...tapeExample('node') },
  { name: 'tape@5.9.0', before: '2025-08-01', ...tapeExample('tape') },
  { name: 'tap@16.3.10', before: '2024-01-01', ...tapExample('tap') },
];

let harness: GraderHarness;
beforeAll(async () => {
  harness = await GraderHarness.open();
});
afterAll(() => harness.close());

it('has an example for every runner that reports single tests, here or among those that are built', async () => {
  const plans = await Promise.all(EXAMPLES.map(([, example]) => planOfExample(example)));
  const commands = [...CASES.map(({ command }) => command), ...plans.flatMap(({ recipe }) => recipe.tests)];
  const covered = new Set(['exit-status', ...commands.map(({ runner }) => runner)]);
  expect(covered).toEqual(new Set(Object.keys(RUNNERS)));
});

vi.setConfig({ maxConcurrency: 2 });

const newest = new Map(CASES.map(({ name, command }) => [command.runner, name]));

describe.concurrent.each(CASES.filter(({ name }) => isChosen(name, [...newest.values()])))(
  '$name',
  ({ name, before, command, files, expected }) => {
    let root: string;
    beforeAll(async () => {
      root = await harness.repository(files, before && (await installed(name, before)));
    }, 300_000);

    it(
      'reports every file and test, whatever they do and the configuration says, and writes nothing',
      { concurrent: false },
      async () => {
        const { result, statuses } = await harness.grade(root, { tests: [command] });
        expect(statuses).toEqual(expected);
        expect(result.ending).toBe('completed');
        expect((await git(root, 'status', '--short')).stdout).toBe('');
      },
    );

    it('runs again on warm caches, narrowed to the tests among the given paths', { concurrent: false }, async () => {
      const only = ['test/other.test.js', 'test/not-there.test.js', 'test/fixtures/helper.js', 'test/support'];
      const { result, statuses } = await harness.grade(root, { tests: [command], only });
      expect(statuses).toEqual(
        Object.fromEntries(Object.entries(expected).filter(([id]) => id.startsWith('test/other'))),
      );
      expect(result.ending).toBe('completed');
    });
  },
);
