// Runners whose tests take a `t`, and whose files each have a process.
import { type Example, FAKE_RESULTS, oddTitles } from './example.ts';

function common(header: string, end: string, keepsWhitespace: boolean): Omit<Example, 'command'> {
  const passing = (title: string) => `test(${title}, function (t) { t.pass('fine'); ${end} });`;
  const titles = oddTitles('test/main.test.js', passing, keepsWhitespace);
  return {
    files: {
      'test/a-missing.test.js': `${header} require('../added-by-the-fix'); ${passing(`'never runs'`)}`,
      'test/c-body.test.js': `${header} require('assert').equal(1, 2); ${passing(`'never runs'`)}`,
      'test/d-exit.test.js': `${header} test('exits', function (t) { process.exit(0); });`,
      'test/main.test.js': `${header}
        test('fails', function (t) { t.fail('no'); ${end} });
        test('prints', function (t) { ${FAKE_RESULTS} t.pass('fine'); ${end} });
        ${titles.source}`,
      'test/other.test.js': `${header} ${passing(`'prints'`)}`,
      'test/fixtures/helper.js': `throw new Error('not a test');`,
    },
    expected: {
      'test/a-missing.test.js': 'unloaded',
      'test/c-body.test.js': 'failed',
      'test/d-exit.test.js': 'failed',
      'test/main.test.js': 'clean',
      'test/main.test.js > fails': 'fail',
      'test/main.test.js > prints': 'pass',
      ...titles.expected,
      'test/other.test.js': 'clean',
      'test/other.test.js > prints': 'pass',
    },
  };
}

const NESTED = `
  test('parent', function (t) {
    t.test('twice', function (t) { t.pass('fine'); t.end(); });
    t.test('twice', function (t) { t.fail('no'); t.end(); });
    t.end();
  });
  test('skips one assertion', function (t) { t.pass('fine'); t.pass('later', { skip: true }); t.end(); });
  test('skips every assertion', function (t) { t.pass('later', { skip: true }); t.end(); });
  test('is skipped', { skip: true }, function (t) { t.end(); });`;
const NESTED_RESULTS = {
  'test/nested.test.js': 'clean',
  'test/nested.test.js > parent': 'fail',
  'test/nested.test.js > parent > twice': 'pass',
  'test/nested.test.js > parent > twice #2': 'fail',
  'test/nested.test.js > skips one assertion': 'pass',
  'test/nested.test.js > skips every assertion': 'skip',
  'test/nested.test.js > is skipped': 'skip',
};

export function tapeExample(program: 'tape' | 'node'): Example {
  const header = `var test = require('tape');`;
  const { files, expected } = common(header, 't.end();', true);
  return {
    command: { runner: 'tape', argv: [program], targets: ['test/*.js'] },
    files: { ...files, 'test/nested.test.js': header + NESTED, 'test/b-syntax.test.js': ')', 'test/util.js': '' },
    expected: {
      ...expected,
      ...NESTED_RESULTS,
      'test/b-syntax.test.js': 'unloaded',
      'test/d-exit.test.js > exits': 'fail',
      'test/util.js': 'clean',
    },
  };
}

export function tapExample(program: 'tap' | 'node'): Example {
  const header = `var test = require('tap').test;`;
  const { files, expected } = common(header, 't.end();', false);
  return {
    command: { runner: 'tap', argv: program === 'tap' ? ['tap', '--bail', '--100'] : ['node'], targets: ['test/*.js'] },
    files: { ...files, 'test/nested.test.js': header + NESTED, 'test/b-syntax.test.js': ')' },
    expected: {
      ...expected,
      ...NESTED_RESULTS,
      'test/b-syntax.test.js': 'unloaded',
      'test/nested.test.js > skips one assertion > later': 'skip',
      'test/nested.test.js > skips every assertion > later': 'skip',
    },
  };
}

export function avaExample(): Example {
  const header = `const test = require('ava');`;
  const { files, expected } = common(header, '', false);
  return {
    command: { runner: 'ava', argv: ['ava'] },
    files: {
      ...files,
      'package.json': JSON.stringify({ ava: { failFast: true, files: ['test/*.test.js'] } }),
      'test/b-syntax.test.js': ')',
      'test/e-hook.test.js': `${header} test.after(() => { throw new Error('hook'); });
        test('x', (t) => { t.pass(); }); test.skip('is skipped', () => {});`,
    },
    expected: {
      ...expected,
      'test/b-syntax.test.js': 'unloaded',
      'test/e-hook.test.js': 'failed',
      'test/e-hook.test.js > x': 'pass',
      'test/e-hook.test.js > is skipped': 'skip',
    },
  };
}
