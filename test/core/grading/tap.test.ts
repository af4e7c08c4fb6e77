import { expect, it } from 'vitest';
import { readTap } from '../../../core/grading/tap.ts';

// Ordinary points and subtests are in the saved reports of the `tap` runner.
it.each([
  ['directives', '1..2\nok 1 - a # SKIP why\nnot ok 2 - b # TODO\n', ['a: skip', 'b: skip'], true],
  ['diagnostics and noise', 'hello\nnot ok 1 - a\n  ---\n  at: ok 2\n  ...\n1..1\n', ['a: fail'], true],
  [
    'a subtest that only skips',
    '# Subtest: a\n    ok 1 - b # SKIP\n    1..1\nok 1 - a\n1..1\n',
    ['a: skip', 'a/b: skip'],
    true,
  ],
  ['no tests', '1..0 # SKIP\n', [], true],
  ['no plan', 'ok 1 - a\n', ['a: pass'], false],
  ['an unmet plan', '1..2\nok 1 - a\n', ['a: pass'], false],
  ['a bail-out', '1..1\nok 1 - a\nBail out!\n', ['a: pass'], false],
  ['an abandoned run', 'ok 1 - a\nnot ok 2 - timeout!\n1..2\n', ['a: pass'], false],
  ['nothing', '', [], false],
])('reads %s', (_, text, tests, complete) => {
  const report = readTap(text);
  expect(report.tests.map(({ titles, status }) => `${titles.join('/')}: ${String(status)}`)).toEqual(tests);
  expect(report.complete).toBe(complete);
});
