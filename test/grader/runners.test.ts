import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { RUNNERS } from '../../ecosystems/runners.ts';
import { isChosen } from '../support/examples/choice.ts';
import { EXAMPLES, planOfExample } from '../support/examples/index.ts';
import { karmaExample, vitestBrowserExample } from './examples/browsers.ts';
import type { Example } from './examples/example.ts';
import {
  jasmineExample,
  jasmineNodeExample,
  labExample,
  nodeunitExample,
  qunitExample,
  uvuExample,
  vowsExample,
} from './examples/hooked.ts';
import { avaExample, tapeExample, tapExample } from './examples/programs.ts';
import { jestExample, mochaExample, nodeTestExample, vitestExample } from './examples/suites.ts';
import { borpExample, runtimeExample, typesExample } from './examples/typescript.ts';
import { git, installed, GraderHarness } from './harness.ts';

interface Case extends Example {
  name: string;
  /** What to install, if not `name`. */
  packages?: string;
  /** Its program is no npm package, so it runs only when it is named. */
  needsProgram?: boolean;
  /** The date as of which the package's own dependencies resolve. */
  before?: string;
}

const COMMON: Case[] = [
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

const WEBPACK = 'karma@6.4.4 karma-mocha@2.0.1 mocha@10.8.2 karma-webpack@5.0.1 webpack@5.97.1';
const VITEST_BROWSER = 'vitest@3.2.4 vite@6.4.1 @vitest/browser@3.2.4 playwright@1.54.1 typescript@5.8.3';

/** `npm test` installs none of these, and replays their saved reports instead. */
const RARER: Case[] = [
  { name: 'jasmine@2.4.1', before: '2016-03-01', ...jasmineExample(2) },
  { name: 'jasmine@3.5.0', before: '2020-01-01', ...jasmineExample(3, ['node', 'run.js']) },
  { name: 'jasmine@5.9.0', before: '2025-08-01', ...jasmineExample(5) },
  { name: 'jasmine-node@1.14.5', before: '2016-01-01', ...jasmineNodeExample() },
  { name: 'lab@5.18.1', before: '2016-01-01', ...labExample('lab', 5) },
  { name: 'lab@14.3.1', before: '2017-10-01', ...labExample('lab', 14) },
  { name: '@hapi/lab@25.3.2', before: '2025-01-01', ...labExample('@hapi/lab', 25) },
  { name: 'uvu@0.5.6', before: '2023-01-01', ...uvuExample() },
  { name: 'qunit@2.6.2', before: '2018-10-01', ...qunitExample(false) },
  { name: 'qunit@2.24.1', before: '2025-08-01', ...qunitExample(true) },
  { name: 'vows@0.8.3', before: '2020-01-01', ...vowsExample('vows') },
  { name: 'vows-in-node', packages: 'vows@0.8.3', before: '2020-01-01', ...vowsExample('node') },
  { name: 'nodeunit@0.11.3', before: '2019-01-01', ...nodeunitExample() },
  { name: 'borp', packages: 'borp@0.20.0 typescript@5.8.3 @types/node@20', before: '2025-08-01', ...borpExample() },
  {
    name: 'karma-0',
    packages: 'karma@0.13.22 karma-mocha@1.0.1 mocha@2.5.3',
    before: '2016-07-01',
    ...karmaExample('mocha', 'scripts'),
  },
  {
    name: 'karma-6',
    packages: 'karma@6.4.4 karma-jasmine@5.1.0 jasmine-core@5.1.2',
    before: '2025-01-01',
    ...karmaExample('jasmine', 'scripts'),
  },
  { name: 'karma-entries', packages: WEBPACK, before: '2025-01-01', ...karmaExample('mocha', 'entries') },
  { name: 'karma-bundle', packages: WEBPACK, before: '2025-01-01', ...karmaExample('mocha', 'bundle') },
  { name: 'vitest-browser-3', packages: VITEST_BROWSER, before: '2025-11-15', ...vitestBrowserExample(3) },
  {
    name: 'vitest-browser-1',
    packages: 'vitest@1.6.0 @vitest/browser@1.6.0 playwright@1.47.0',
    before: '2024-10-01',
    ...vitestBrowserExample(1),
  },
  {
    name: 'vitest-browser-4',
    packages: 'vitest@4.0.8 vite@6.4.1 @vitest/browser-playwright@4.0.8 playwright@1.56.1',
    before: '2025-11-15',
    ...vitestBrowserExample(4),
  },
  { name: 'vitest-types', packages: VITEST_BROWSER, before: '2025-11-15', ...typesExample('vitest') },
  { name: 'tsc-5', packages: VITEST_BROWSER, before: '2025-11-15', ...typesExample('tsc') },
  { name: 'typescript@2.9.2', before: '2019-01-01', ...typesExample('tsc') },
  { name: 'tsd@0.11.0', before: '2020-01-01', ...typesExample('tsd') },
  { name: 'tsd@0.31.2', before: '2025-01-01', ...typesExample('tsd') },
  { name: 'bun-on-path', needsProgram: true, ...runtimeExample('bun') },
  { name: 'deno-on-path', needsProgram: true, ...runtimeExample('deno') },
];

const CASES = [...COMMON, ...RARER];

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

const newest = new Map(COMMON.map(({ name, command }) => [command.runner, name]));

describe.concurrent.each(CASES.filter(({ name, needsProgram }) => isChosen(name, [...newest.values()], !needsProgram)))(
  '$name',
  ({ name, packages = name, before, command, files, suffix = '.js', expected }) => {
    let root: string;
    beforeAll(async () => {
      root = await harness.repository(files, before && (await installed(packages, before)));
    }, 300_000);

    it(
      'reports every file and test, whatever they do and the configuration says, and writes nothing',
      { concurrent: false },
      async () => {
        const { result, statuses, output } = await harness.grade(root, { tests: [command] });
        expect(statuses, output).toEqual(expected);
        expect(result.ending).toBe('completed');
        expect((await git(root, 'status', '--short')).stdout).toBe('');
      },
    );

    it('runs again on warm caches, narrowed to the tests among the given paths', { concurrent: false }, async () => {
      const only = [`test/other.test${suffix}`, 'test/not-there.test.js', 'test/fixtures/helper.js', 'test/support'];
      const { result, statuses, output } = await harness.grade(root, { tests: [command], only });
      expect(statuses, output).toEqual(
        Object.fromEntries(Object.entries(expected).filter(([id]) => id.startsWith('test/other'))),
      );
      expect(result.ending).toBe('completed');
    });
  },
);
