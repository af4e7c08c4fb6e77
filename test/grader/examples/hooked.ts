// Runners that report through a preloaded hook.
import { type Example, FAKE_RESULTS } from './example.ts';
import { ASSERT, expected, HELPER, suiteFiles } from './suites.ts';

const without = (results: Record<string, string>, pattern: RegExp) =>
  Object.fromEntries(Object.entries(results).filter(([id]) => !pattern.test(id)));

const EXITS = {
  'test/d-exit.test.js': 'failed',
  'test/d-exit.test.js > exit > passes': 'pass',
  'test/f-exit-on-load.test.js': 'failed',
};
const exiting = (header: string) => ({
  'test/d-exit.test.js': `${header} describe('exit', function () {
    it('passes', function () {}); it('exits', function () { process.exit(0); }); });`,
  'test/f-exit-on-load.test.js': 'process.exit(1);',
});
const ES_MODULE = {
  'test/m.test.mjs': 'clean',
  'test/m.test.mjs > is a module': 'pass',
  'test/n.test.mjs': 'unloaded',
};
const esModules = (source: string) => ({
  'test/m.test.mjs': source,
  'test/n.test.mjs': `import './added-by-the-fix.mjs';`,
});

export function jasmineExample(major: number, argv = ['jasmine']): Example {
  const config = {
    spec_dir: 'test',
    spec_files: ['*.test.*'],
    helpers: ['setup.js'],
    random: true,
    stopOnSpecFailure: true,
  };
  return {
    command: { runner: 'jasmine', argv },
    files: {
      ...suiteFiles(ASSERT),
      ...HELPER,
      ...exiting(''),
      ...(major >= 4 && esModules(`it('is a module', () => {});`)),
      'spec/support/jasmine.json': JSON.stringify(config),
      'run.js': `var jasmine = new (require('jasmine'))(); jasmine.loadConfigFile(); jasmine.execute();`,
      'test/setup.js': 'if (jasmine.getEnv().clearReporters) jasmine.getEnv().clearReporters();',
      'test/e-hook.test.js': `describe('hook', function () {
        afterAll(function () { throw new Error('hook'); }); it('x', function () {}); });`,
    },
    expected: {
      ...expected,
      ...EXITS,
      ...(major >= 4 && ES_MODULE),
      'test/e-hook.test.js': 'failed',
      'test/e-hook.test.js > hook > x': 'pass',
    },
  };
}

/** Jasmine 1.3 has no specs outside suites, and forgets those that are turned off. */
export function jasmineNodeExample(): Example {
  const files = suiteFiles(ASSERT);
  const main = 'test/main.test.js';
  const results = Object.entries(without(expected, /is skipped/));
  return {
    command: { runner: 'jasmine', argv: ['jasmine-node', '--matchall', '-m', String.raw`\.test\.`], targets: ['test'] },
    files: { ...files, ...exiting(''), [main]: `describe('all', function () { ${files[main]!} });` },
    expected: { ...Object.fromEntries(results.map(([id, is]) => [id.replace(`${main} >`, '$& all >'), is])), ...EXITS },
  };
}

export function labExample(name: string, major: number): Example {
  const wrap = major < 15 ? 'function (done) { body(); done(); }' : 'body';
  const header = `${ASSERT} var lab = exports.lab = require('${name}').script(), describe = lab.describe;
    function wrap(body) { return ${wrap}; }
    function it(title, body) { lab.it(title, wrap(body)); }
    it.skip = function (title, body) { lab.it(title, { skip: true }, wrap(body)); };`;
  return {
    command: { runner: 'lab', argv: ['lab', '-t', '100', '-L', '-P', 'test'] },
    files: {
      ...suiteFiles(header),
      ...HELPER,
      ...exiting(header),
      ...(major >= 25 &&
        esModules(`import * as Lab from '${name}'; export const lab = Lab.script(); lab.it('is a module', () => {});`)),
      '.labrc.js': 'module.exports = { bail: true, shuffle: true, lint: true };',
      'test/e-hook.test.js': `${header} lab.afterEach(wrap(function () { throw new Error('hook'); })); it('x', function () {});`,
      'test/g-private.test.js': `require('${name}').script();`,
    },
    expected: {
      ...expected,
      ...EXITS,
      ...(major >= 25 && ES_MODULE),
      'test/e-hook.test.js': 'failed',
      'test/e-hook.test.js > x': 'pass',
      'test/g-private.test.js': 'failed',
    },
  };
}

export function qunitExample(hasModules: boolean): Example {
  const header = `${ASSERT} var describe = QUnit.module;
    function it(title, body) { QUnit.test(title, function (t) { t.ok(true); body(); }); } it.skip = QUnit.skip;`;
  const space = 'test/main.test.js > ends in a space';
  return {
    command: { runner: 'qunit', argv: ['qunit', '--seed', 'x'], targets: ['test/*.test.*'] },
    files: {
      ...suiteFiles(header),
      ...HELPER,
      ...exiting(header),
      ...(hasModules && esModules(`QUnit.test('is a module', (t) => t.ok(true));`)),
    },
    expected: { ...without(expected, /ends in a space/), [space]: 'pass', ...EXITS, ...(hasModules && ES_MODULE) },
  };
}

const UNLOADED = {
  files: { 'test/a-missing.test.js': `require('../added-by-the-fix');`, 'test/b-syntax.test.js': ')' },
  expected: { 'test/a-missing.test.js': 'unloaded', 'test/b-syntax.test.js': 'unloaded' },
};
const MAIN = {
  'test/main.test.js': 'clean',
  'test/main.test.js > outer > fails': 'fail',
  'test/main.test.js > outer > prints': 'pass',
  'test/other.test.js': 'clean',
  'test/other.test.js > outer > prints': 'pass',
};

export function uvuExample(): Example {
  const suite = (body: string) => `const test = require('uvu').suite('outer'); ${body}; test.run();`;
  return {
    command: { runner: 'uvu', argv: ['uvu', '--bail', '-i', 'support'], targets: ['test'] },
    files: {
      ...UNLOADED.files,
      ...HELPER,
      ...esModules(`import { test } from 'uvu'; test('is a module', () => {}); test.run();`),
      'test/d-exit.test.js': suite(`test('exits', () => process.exit(0))`),
      'test/e-hook.test.js': suite(`test.before(() => { throw new Error('hook'); }); test('x', () => {})`),
      'test/f-each.test.js': suite(`test.before.each(() => { throw new Error('hook'); }); test('x', () => {})`),
      'test/g-last.test.js': suite(`test.after(() => { throw new Error('hook'); }); test('x', () => {})`),
      'test/main.test.js': suite(
        `test('fails', () => Promise.reject(new Error('no'))); test('prints', () => { ${FAKE_RESULTS} })`,
      ),
      'test/other.test.js': suite(`test('prints', () => { setInterval(() => {}, 1000); })`),
      'test/util.js': '',
    },
    expected: {
      ...UNLOADED.expected,
      ...ES_MODULE,
      ...MAIN,
      'test/d-exit.test.js': 'failed',
      'test/e-hook.test.js': 'failed',
      'test/f-each.test.js': 'failed',
      'test/f-each.test.js > outer > x': 'fail',
      'test/g-last.test.js': 'failed',
      'test/g-last.test.js > outer > x': 'pass',
      'test/util.js': 'clean',
    },
  };
}

export function nodeunitExample(): Example {
  return {
    command: { runner: 'nodeunit', argv: ['nodeunit', '--reporter', 'html'], targets: ['test'] },
    files: {
      ...UNLOADED.files,
      ...HELPER,
      'test/d-undone.test.js': `exports.passes = function (t) { t.done(); }; exports.undone = function () {};`,
      'test/main.test.js': `exports.outer = { fails: function (t) { t.ok(false); t.done(); },
        prints: function (t) { ${FAKE_RESULTS} t.done(); } };`,
      'test/other.test.js': `exports.outer = { prints: function (t) { t.done(); } };`,
    },
    expected: {
      ...UNLOADED.expected,
      ...MAIN,
      'test/d-undone.test.js': 'failed',
      'test/d-undone.test.js > passes': 'pass',
    },
  };
}

export function vowsExample(program: 'vows' | 'node'): Example {
  const suite = (vows: string) =>
    `require('vows').describe('subject').addBatch({ outer: { ${vows} } }).export(module);`;
  return {
    command: { runner: 'vows', argv: [program], targets: program === 'node' ? ['test/*.js'] : [] },
    files: {
      ...UNLOADED.files,
      ...HELPER,
      'test/d-silent.test.js': suite(`topic: function () {}, waits: function () {}`),
      'test/main.test.js': suite(`topic: 1, fails: function () { throw new Error('no'); }, later: 'pending',
        prints: function () { ${FAKE_RESULTS} }`),
      'test/other.test.js': suite(`topic: 1, prints: function () { setInterval(function () {}, 1000); }`),
    },
    expected: {
      ...UNLOADED.expected,
      ...Object.fromEntries(
        Object.entries(MAIN).map(([id, status]) => [id.replace('> outer', '> subject $&'), status]),
      ),
      'test/main.test.js > subject > outer > later': 'skip',
      'test/d-silent.test.js': 'failed',
      'test/d-silent.test.js > subject > outer > waits': 'fail',
    },
  };
}
