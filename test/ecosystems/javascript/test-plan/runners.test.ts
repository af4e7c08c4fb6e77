import { describe, expect, it } from 'vitest';
import { fileFinder } from '../../../../ecosystems/javascript/reporters/karma-files.ts';
import { withoutManagedFlags } from '../../../../ecosystems/javascript/test-plan/runner-flags.ts';
import { toolsFor } from '../../../../ecosystems/javascript/test-plan/tools.ts';
import { calls, type Files, planFor, type Scripts, steps } from './plans.ts';

const SPEC = `const x = require('../x'); it('works', () => {});`;
const manifest = (scripts: Scripts, ...names: string[]) => ({
  'package.json': { scripts, devDependencies: Object.fromEntries(names.map((name) => [name, '*'])) },
});
/** The commands for a pull request that touches these files. */
const callsFor = async (files: Files, touched: Record<string, string>) =>
  calls(await planFor({ ...files, ...touched }, Object.keys(touched)));

describe('calls', () => {
  it.each([
    ['jasmine --random=true JASMINE_CONFIG_PATH=j.json', 'jasmine: jasmine JASMINE_CONFIG_PATH=j.json'],
    ['jasmine-node --junitreport --config A b --verbose spec', 'jasmine: jasmine-node --config A b --verbose | spec'],
    ['ts-node -T node_modules/jasmine/bin/jasmine', 'jasmine: ts-node -T node_modules/jasmine/bin/jasmine'],
    ['lab -a @hapi/code -t 100 -L -Y -m 5000', 'lab: lab -a @hapi/code -m 5000'],
    ['uvu -r tsm test -i fixtures', 'uvu: uvu -r tsm -i fixtures | test'],
    ['qunit -r tap test/', 'qunit: qunit | test/'],
    ['qunit -c lib.js -t test.js', 'exit-status: qunit -c lib.js -t test.js'],
    ['vows --spec --isolate test/*-test.js', 'vows: vows --spec | test/*-test.js'],
    ['nodeunit --reporter minimal test', 'nodeunit: nodeunit | test'],
    ['borp -C --check-coverage --lines 100 -p "t/*.js"', 'borp: borp -p t/*.js'],
    ['karma start t/k.js --single-run --browsers Firefox', 'karma: karma start t/k.js --single-run'],
    ['ng test lib --code-coverage', 'karma: ng test lib'],
    ['bun test --coverage src', 'bun: bun test | src'],
    ['deno test -A --parallel', 'deno: deno test -A'],
    ['ts-mocha -p tsconfig.json -Rdot a.ts', 'mocha: ts-mocha --project tsconfig.json | a.ts'],
    ['babel-node node_modules/.bin/isparta cover _mocha -- t', 'mocha: babel-node node_modules/.bin/_mocha | t'],
    ['node node_modules/istanbul/lib/cli.js cover _mocha', 'mocha: mocha'],
    ['istanbul cover --print both node_modules/vows/bin/vows -- t/a.js', 'vows: vows | t/a.js'],
    ['node test/*-test.js', 'exit-status: node | test/*-test.js'],
    ['cd tests; node index.js', '(tests) exit-status: node index.js'],
    ['sh -c "A=1 jest"', 'jest: A=1 jest'],
    ['cross-env-shell A=1 "xo && ava"', 'ava: A=1 ava'],
  ])('reads %s', async (test, expected) => {
    expect(calls(await planFor(manifest({ test })))).toEqual([expected]);
  });

  it("leaves an interpreter's flags alone", () => {
    const launcher = ['node', '-r', 'esm', 'node_modules/.bin/lab'];
    expect(withoutManagedFlags('lab', [...launcher, '-r', 'html'])).toEqual(launcher);
  });

  it.each<Files>([{ '.nycrc': { require: 'esm' } }, { '.nycrc.json': { require: ['esm'] } }])(
    'loads what nyc is configured to in %j',
    async (files) => {
      const plan = await planFor({ ...manifest({ test: 'nyc npm run unit', unit: 'mocha' }), ...files });
      expect(calls(plan)).toEqual(['mocha: mocha --require esm']);
    },
  );

  it.each([
    [`new (require('jasmine'))().execute()`, 'jasmine: node test/run.js'],
    [`import Mocha from 'mocha';`, 'mocha: node test/run.js'],
    [`require('node:test')`, 'node-test: node --test | test/run.js'],
    [`require('assert')`, 'exit-status: node test/run.js'],
  ])('knows a script by its imports: %s', async (text, expected) => {
    expect(calls(await planFor({ ...manifest({ test: 'node test/run.js' }), 'test/run.js': text }))).toEqual([
      expected,
    ]);
  });

  it.each<[string[], string, string]>([
    [['jasmine-node'], SPEC, 'jasmine: jasmine-node --matchall | test/*.js'],
    [['grunt-contrib-nodeunit'], 'exports.x = 1', 'nodeunit: nodeunit | test/*.js'],
    [[], `import test from 'node:test';`, 'node-test: node --test | test/*.js'],
    [['mocha', 'karma'], `it('uses a global', () => {});`, 'karma: karma start karma.conf.js'],
    [['mocha', 'karma'], SPEC, 'mocha: mocha'],
  ])('finds the runner behind a task runner, with %j and %s', async (names, text, expected) => {
    const files = { ...manifest({ test: 'grunt' }, ...names), 'karma.conf.js': '' };
    expect((await callsFor(files, { 'test/a.js': text }))?.[0]).toBe(expected);
  });
});

describe('touched tests that the test script may miss', () => {
  it.each<[Scripts, string, string[]]>([
    [{ test: 'mocha test/*.js' }, 'test/a.js', ['mocha: mocha | test/*.js']],
    [
      { test: 'mocha test/*.js' },
      'test/x/a.js',
      ['mocha: mocha | test/*.js', 'else mocha: mocha | test/*.js test/x/a.js'],
    ],
    [{ test: 'jest src' }, 'test/a.test.js', ['jest: jest | src', 'else jest: jest']],
    [{ test: 'jest', integration: 'jest -c i.js' }, 'test/a.js', ['jest: jest', 'else jest: jest -c i.js']],
    [{ test: 'jest && karma start' }, 'test/a.js', ['jest: jest']],
    [{ test: 'jest && karma start' }, 'test/dom/a.js', ['jest: jest', 'else karma: karma start']],
    [{ test: 'jest src', 'test:browser': 'karma start' }, 'test/a.js', ['karma: karma start', 'else jest: jest']],
    [{ test: 'mocha test/*.js' }, 'test/fixtures/a.js', ['mocha: mocha | test/*.js']],
    [{ test: 'tape test/index.js' }, 'test/a.js', ['tape: tape | test/index.js']],
    [{ test: 'babel . -d out && mocha out/test' }, 'test/a.js', ['mocha: mocha | out/test']],
  ])('%j, touching %s', async (scripts, path, expected) => {
    expect(await callsFor(manifest(scripts), { [path]: SPEC })).toEqual(expected);
  });

  it.each<[Files, string[]]>([
    [manifest({ test: 'mocha scripts/*.js' }), ['(packages/a) jest: jest']],
    [manifest({ test: 'turbo run test', 'test:scripts': 'vitest' }), ['(packages/a) jest: jest']],
    [manifest({ test: 'vitest' }), ['vitest: vitest run', 'else (packages/a) jest: jest']],
  ])('turns from the root %j to the package', async (root, expected) => {
    const files = { ...root, 'packages/a/package.json': { scripts: { test: 'jest' } } };
    expect(await callsFor(files, { 'packages/a/a.test.js': SPEC })).toEqual(expected);
  });

  it('uses a configuration beside the tests, as in a workspace of nx', async () => {
    const files = { ...manifest({ test: 'nx run-many -t test' }, 'jest'), 'libs/a/jest.config.ts': '' };
    expect(await callsFor(files, { 'libs/a/src/a.spec.ts': SPEC })).toEqual(['(libs/a) jest: jest']);
  });
});

describe('type tests', () => {
  const TYPED = `import { expectType } from 'tsd';`;

  it.each<[Scripts, string, string, string[]]>([
    [{ test: 'ava && tsd' }, 'index.test-d.ts', TYPED, ['ava: ava', 'tsd: tsd']],
    [{ test: 'xo && tsd' }, 'index.test-d.ts', TYPED, ['tsd: tsd']],
    [{ test: 'jest && tsd' }, 'a.test.js', SPEC, ['jest: jest']],
    [{ test: 'jest && tsc --noEmit' }, 'src/types.test.ts', SPEC, ['jest: jest']],
    [
      { test: 'jest', typecheck: 'tsc --noEmit', 'test:ts': 'tsc -p test/types' },
      'test/types/a.ts',
      '',
      ['jest: jest', 'tsc: tsc -p test/types'],
    ],
    [
      { test: 'vitest', types: 'vitest typecheck' },
      'a.test-d.ts',
      '',
      ['vitest: vitest run', 'else vitest: vitest typecheck'],
    ],
  ])('%j, touching %s', async (scripts, path, text, expected) => {
    expect(await callsFor(manifest(scripts), { [path]: text })).toEqual(expected);
  });

  it('builds the declarations first', async () => {
    const files = { ...manifest({ 'test:types': 'tsc && tsd' }), 'a.test-d.ts': TYPED };
    expect(steps((await planFor(files, ['a.test-d.ts']))?.build)).toEqual(['tsc']);
  });
});

it.each<[Files, string[]]>([
  [manifest({ test: 'karma start' }), ['chromium']],
  [manifest({ test: 'vitest' }, '@vitest/browser'), ['chromium']],
  [manifest({ test: 'vitest' }), []],
  [manifest({ test: 'bun test' }), ['bun']],
])('the image for %j gets %j', async (files, expected) => {
  const { systemPackages, tools } = toolsFor((await planFor(files))!.tests);
  expect([...systemPackages, ...tools]).toEqual(expected);
});

it.each([
  ['http://localhost:9876/base/test/a.js?1f:2:1', '/r/test/a.coffee'],
  ['http://localhost:9876/absolute/r/test/a.js?1f:2:1', '/r/test/a.coffee'],
  ['Object../src/b.spec.ts (http://localhost:9876/_karma_webpack_/main.js:9:1)', '/r/src/b.spec.ts'],
  ['eval (webpack://name/./src/b.spec.ts?:3:1)', '/r/src/b.spec.ts'],
  ['http://localhost:9876/base/bundle.js?1f:2:1', undefined],
])('finds the test file of the frame %s', (frame, expected) => {
  const fileIn = fileFinder({ testFiles: ['/r/test/a.coffee', '/r/src/b.spec.ts'], folders: ['/r'] });
  expect(fileIn(`Error\n    at ${frame}`)).toBe(expected);
});
