import { expect, test } from 'vitest';
import { withDoctests } from '../../../core/grading/doctests.ts';
import { filesOfTests, withoutTestsOfFix } from '../../../core/grading/test-files.ts';
import type { Recipe } from '../../../core/image/recipe.ts';
import { runOf } from '../../support/runs.ts';

const python = (name: string, answer: number, prose = 'Text.') =>
  `def ${name}(n):\n    """${prose}\n\n    >>> ${name}(2)\n    ${answer}\n    """\n    return n\n`;
const rust = (answer: number, body: string) =>
  `/// Text.\n/// ~~~\n/// assert_eq!(a::twice(2), ${answer});\n/// ~~~\n#[inline]\npub const fn twice() { ${body} }\n`;

test('changed examples are put back, and other changes to documentation stay', () => {
  const original = python('a', 1) + python('b', 2);
  const source = python('c', 3) + python('b', 9) + python('a', 1, 'Better.');
  expect(withDoctests('m.py', source, original)).toBe(python('c', 3) + python('b', 2) + python('a', 1, 'Better.'));
  expect(withDoctests('m.rs', rust(5, 'new'), rust(4, 'old'))).toBe(rust(4, 'new'));
});

test('a faithful copy that is never used does not hide a changed example', () => {
  expect(withDoctests('m.py', python('a', 1) + python('a', 9), python('a', 1))).toBe(python('a', 1).repeat(2));
});

test('each listed test is traced to its file', () => {
  const ids = [
    'checks/a.py > test_a',
    'pkg/a.py > pkg.a.twice',
    'src/lib.rs > tests::a',
    'src/b.rs (doctests) > b::twice',
    '. > node check.js',
  ];
  const recipe = { tests: [{ runner: 'exit-status', argv: ['node'], targets: ['./check.js'], cwd: '.' }] } as Recipe;
  expect(filesOfTests(ids, recipe)).toEqual({
    tests: expect.arrayContaining(['checks/a.py', 'check.js']) as string[],
    doctests: ['pkg/a.py', 'src/b.rs'],
  });
});

test('a test that the fix writes itself is not listed', () => {
  const run = runOf({
    'm.py': { 'm.a': 'pass', 'm.b': 'pass', test_inside: 'pass' },
    'src/a.js': { inside: 'pass' },
    'src/lib.rs': ['unloaded'],
  });
  const versions = { before: python('a', 1) + python('b', 2), after: python('a', 1) + python('b', 3) };
  const fixed = new Map(['m.py', 'src/a.js', 'src/lib.rs'].map((path) => [path, versions]));
  expect(withoutTestsOfFix(run, fixed)).toEqual(runOf({ 'm.py': { 'm.a': 'pass' }, 'src/lib.rs': ['unloaded'] }));
});
