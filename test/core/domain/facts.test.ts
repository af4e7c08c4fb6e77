import { expect, test } from 'vitest';
import { factsOf } from '../../../core/domain/tasks/facts.ts';
import { namesSharedByPatches } from '../../../core/domain/tasks/new-names.ts';
import { diffOf, TASK } from '../../support/tasks.ts';

const FIX_LINE = 'if (value === undefined) return fallback;';
const PROSE =
  'When the value is not set the function throws, though the manual says that it gives the fallback. '.repeat(2);

function factsFor(statement: string, fix = `${FIX_LINE}\n`, newNames: string[] = []) {
  const fixPatch = Buffer.from(diffOf('src/a.js', 'old\n', fix) + diffOf('CHANGELOG.md', null, 'Fixed.\n'.repeat(99)));
  return factsOf({ change: { ...TASK.change, statement, fixPatch }, newNames });
}

test.each([
  [PROSE, []],
  [`${PROSE} ![screenshot](https://example.com/a.png)`, ['statement-has-images']],
  [`${PROSE} <img src="a.png">`, ['statement-has-images']],
  ['It breaks\nSee https://example.com/thread/1', ['statement-needs-links']],
  [`${PROSE} https://codesandbox.io/s/abc`, ['statement-needs-links']],
  [`${PROSE} https://codesandbox.io/s/abc\n\`\`\`js\nget()\n\`\`\``, []],
  [`${PROSE} See https://example.com/manual`, []],
  ['It breaks\n<!-- Read https://example.com/rules first -->', []],
])('%j gives the warnings %j', (statement, warnings) => {
  expect(factsFor(statement).warnings).toEqual(warnings);
});

test('the hint has the new names that the statement does not give', () => {
  expect(factsFor('Add `parseAll()`', undefined, ['parseAll', 'strictMode'])).toMatchObject({
    interface_hint: ['strictMode'],
    warnings: ['tests-use-new-names'],
  });
});

test('sizes count every file, and difficulty only code', () => {
  expect(factsFor('')).toMatchObject({
    fix_lines_added: 100,
    fix_lines_removed: 1,
    test_lines_added: 1,
    estimated_difficulty: 'easy',
  });
  expect([20, 200].map((lines) => factsFor('', 'line\n'.repeat(lines)).estimated_difficulty)).toEqual([
    'medium',
    'hard',
  ]);
});

test.each([
  [
    'a.js',
    'exports.parseAll = (text) => text.trimStart();',
    "const { parseAll } = require('..');\nparseAll(' a'.trimStart());",
    ['parseAll'],
  ],
  [
    'a.py',
    'def load(path, strict_mode=False):\n    outcome = 1  ',
    "outcome = load('a',\n    strict_mode=True,\n)",
    ['load', 'strict_mode'],
  ],
  [
    'a.go',
    '// Frobnicate is new\nvar ErrClosed = errors.New("pipe is closed")',
    'if Frobnicate() != ErrClosed { fail("pipe is open") }',
    ['ErrClosed'],
  ],
  ['a.ts', "import { helper } from 'other';\ncode: 'too_deep'", "helper('too_deep')", ['too_deep']],
  ['added.js', '1', "require('../added');", ['added']],
])('the names that a change to %s shares with its tests', (path, fix, tests, names) => {
  const patches = {
    fixPatch: Buffer.from(diffOf(path, null, `${fix}\n`)),
    testPatch: Buffer.from(diffOf(`test/${path}`, null, `${tests}\n`)),
  };
  expect(namesSharedByPatches(patches)).toEqual(names);
});
