// Runners with `describe` and `it`.
import { type Example, FAKE_RESULTS, oddTitles } from './example.ts';

const titles = oddTitles('test/main.test.js', (title) => `it(${title}, function () {});`);

export function suiteFiles(header: string): Record<string, string> {
  const sources = {
    'test/a-missing.test.js': `require('../added-by-the-fix'); it('never runs', function () {});`,
    'test/b-syntax.test.js': `it('never runs', function () { ) });`,
    'test/c-body.test.js': `describe('body', function () { assert.equal(1, 2); });`,
    'test/main.test.js': `
      it('fails', function () { assert.equal(1, 2); });
      it('prints', function () { ${FAKE_RESULTS} });
      (it.skip || xit)('is skipped', function () {});
      ${titles.source}
      describe('outer', function () {
        it('twice', function () {});
        it('twice', function () { assert.equal(1, 2); });
        describe('inner', function () { it('twice', function () {}); });
      });`,
    'test/other.test.js': `describe('outer', function () { it('twice', function () {}); });`,
  };
  return Object.fromEntries(Object.entries(sources).map(([path, source]) => [path, `${header}\n${source}`]));
}

export const expected = {
  'test/a-missing.test.js': 'unloaded',
  'test/b-syntax.test.js': 'unloaded',
  'test/c-body.test.js': 'failed',
  'test/main.test.js': 'clean',
  'test/main.test.js > fails': 'fail',
  'test/main.test.js > prints': 'pass',
  'test/main.test.js > is skipped': 'skip',
  ...titles.expected,
  'test/main.test.js > outer > twice': 'pass',
  'test/main.test.js > outer > twice #2': 'fail',
  'test/main.test.js > outer > inner > twice': 'pass',
  'test/other.test.js': 'clean',
  'test/other.test.js > outer > twice': 'pass',
};

export const ASSERT = `var assert = require('assert');`;
export const HELPER = { 'test/support/helper.js': `throw new Error('not a test');` };

export function jestExample(major: number): Example {
  const settings = { bail: true, collectCoverage: true, testEnvironment: 'node', testRegex: String.raw`\.test\.js$` };
  const hasCircus = major >= 27;
  return {
    command: { runner: 'jest', argv: ['jest', '--bail', '--maxWorkers', '4'] },
    files: {
      ...suiteFiles(ASSERT),
      ...HELPER,
      'package.json': JSON.stringify({ jest: settings }),
      // Jest takes the largest file first, so others are still to run when this one ends the process.
      ...(major >= 17 && {
        'test/d-exit.test.js': `it('exits', function () { process.exit(0); }); // ${'-'.repeat(300)}`,
      }),
      ...(hasCircus && {
        'test/e-hook.test.js': `beforeAll(() => { throw new Error('hook'); }); it('needs the hook', () => {});`,
        'test/f-throws.test.js': `describe('body', () => { undefined.property; });`,
        'test/g-snapshot.test.js': `it('has no snapshot yet', () => { expect(1).toMatchSnapshot(); });`,
      }),
    },
    expected: {
      ...expected,
      ...(major >= 17 && { 'test/d-exit.test.js': 'failed' }),
      ...(hasCircus && {
        'test/e-hook.test.js': 'failed',
        'test/e-hook.test.js > needs the hook': 'fail',
        'test/f-throws.test.js': 'failed',
        'test/g-snapshot.test.js': 'clean',
        'test/g-snapshot.test.js > has no snapshot yet': 'fail',
      }),
    },
  };
}

export function vitestExample(major: number): Example {
  const header = `import assert from 'assert'; import { beforeAll, describe, it } from 'vitest';`;
  const settings = { bail: 1, watch: true, reporters: ['dot'], ...(major > 0 && { coverage: { enabled: true } }) };
  return {
    command: { runner: 'vitest', argv: ['vitest', 'run'] },
    files: {
      ...suiteFiles(header),
      ...HELPER,
      'vitest.config.mjs': `export default { test: ${JSON.stringify(settings)} };`,
      'test/a-missing.test.js': `${header} import '../added-by-the-fix'; it('never runs', () => {});`,
      'test/e-hook.test.js': `${header} describe('hook', () => { beforeAll(() => { throw new Error('hook'); }); it('x', () => {}); });`,
      ...(major > 0 && {
        'test/f-throws.test.js': `${header} describe('body', () => { undefined.property; });`,
        'test/g-uncaught.test.js': `${header} it('throws later', () => new Promise((done) => {
          setTimeout(() => { throw new Error('late'); }); setTimeout(done, 50); }));`,
      }),
    },
    expected: {
      ...expected,
      'test/e-hook.test.js': 'failed',
      ...(major >= 3 && { 'test/e-hook.test.js > hook > x': 'skip' }),
      ...(major > 0 && {
        'test/f-throws.test.js': 'failed',
        'test/g-uncaught.test.js': 'failed',
        'test/g-uncaught.test.js > throws later': 'pass',
      }),
    },
  };
}

export function mochaExample(major: number): Example {
  return {
    command: { runner: 'mocha', argv: ['mocha', '--check-leaks'], targets: ['test'] },
    files: {
      ...suiteFiles(ASSERT),
      ...HELPER,
      ...(major < 8
        ? { 'test/mocha.opts': '--bail\n--watch\n--reporter not-installed\n' }
        : { '.mocharc.json': JSON.stringify({ bail: true, watch: true, parallel: true, reporter: 'not-installed' }) }),
      'test/d-exit.test.js': `describe('exit', function () {
        it('passes', function () {}); it('exits', function () { process.exit(0); }); });`,
      'test/e-hook.test.js': `
        describe('same', function () { before(function () { throw new Error('hook'); }); it('x', function () {}); });
        describe('same', function () { it('x', function () {}); });`,
      'test/f-exit-on-load.test.js': 'process.exit(1);',
      'test/g-async.test.js': `describe('async', function () {
        var tries = 0;
        it('is retried', function () { this.retries(1); if (++tries < 2) throw new Error('first try'); });
        it('fails in a callback', function (done) { setTimeout(function () { throw new Error('late'); }); });
        it('leaves a timer', function () { setInterval(function () {}, 1000); }); });`,
    },
    expected: {
      ...expected,
      'test/d-exit.test.js': 'failed',
      'test/d-exit.test.js > exit > passes': 'pass',
      'test/e-hook.test.js': 'failed',
      'test/e-hook.test.js > same > x #2': 'pass',
      'test/f-exit-on-load.test.js': 'failed',
      'test/g-async.test.js': 'clean',
      'test/g-async.test.js > async > is retried': 'pass',
      'test/g-async.test.js > async > fails in a callback': 'fail',
      'test/g-async.test.js > async > leaves a timer': 'pass',
    },
  };
}

export function nodeTestExample(): Example {
  const header = `${ASSERT} const { after, describe, it, test } = require('node:test');`;
  return {
    command: { runner: 'node-test', argv: ['node', '--test', '--test-reporter', 'dot'], targets: ['test/*.test.js'] },
    files: {
      ...suiteFiles(header),
      ...HELPER,
      'test/d-exit.test.js': `${header} it('exits', () => process.exit(0));`,
      'test/e-hook.test.js': `${header} describe('hook', () => { after(() => { throw new Error('hook'); }); it('x', () => {}); });`,
      'test/f-subtests.test.js': `${header} test('parent', async (t) => { await t.test('child', () => { setInterval(() => {}, 1000); }); });`,
      'test/g-late-missing.test.js': `${header} it('is declared first', () => {}); require('../added-by-the-fix');`,
    },
    expected: {
      ...expected,
      'test/d-exit.test.js': 'failed',
      'test/e-hook.test.js': 'failed',
      'test/e-hook.test.js > hook > x': 'pass',
      'test/f-subtests.test.js': 'clean',
      'test/f-subtests.test.js > parent': 'pass',
      'test/f-subtests.test.js > parent > child': 'pass',
      'test/g-late-missing.test.js': 'unloaded',
    },
  };
}
