import { expect, test } from 'vitest';
import { keysOf, type Identity } from '../../../core/domain/collections/exclusions.ts';
import { diffOf } from '../../support/tasks.ts';

const LONG = `return ${'someRatherLongName + '.repeat(6)}1;\n`;
const fixPatch = diffOf('src/a.rs', 'one\nbug\n', `one\n${LONG}`);
const testPatch = diffOf('src/a.rs', 'mod tests {\n}\n', 'mod tests {\nassert!(a());\n}\n');
const OURS = {
  repo: 'Acme/Lib',
  number: 2,
  issues: [{ number: 1, title: 'Sums are off by one' }],
  fixPatch,
  testPatch,
};

const shared = (theirs: Partial<Identity>, ours: Identity = OURS) =>
  keysOf({ repo: 'acme/lib', number: 9, ...theirs })
    .filter((key) => keysOf(ours).includes(key))
    .map((key) => key.replace(/ \S+$/, ''));

test.each<[string, Partial<Identity>, string[]]>([
  ['nothing', {}, []],
  ['the pull request', { number: 2 }, ['pull request']],
  ['its number in another repository', { repo: 'other/lib', number: 2, issues: OURS.issues }, []],
  ['the issue', { issues: [{ number: 1, title: '' }] }, ['issue']],
  ["the issue's title", { statement: 'Sums are off-by-one!\r\nDetails' }, ['issue title']],
  [
    'the fix, in a fork',
    { repo: 'fork/lib', fixPatch: diffOf('b.rs', 'bug\r\n', `  ${LONG}`) + diffOf('NEWS.md', null, 'x\n') },
    ['patch'],
  ],
  ['the fix, with its inline tests', { repo: 'fork/lib', fixPatch: fixPatch + testPatch }, ['patch']],
  ['text that is no patch', { fixPatch: '@@ -1 +1 @@\nnonsense' }, []],
])('a task that shares %s', (_, theirs, keys) => {
  expect(shared(theirs)).toEqual(keys);
});

test('a short fix matches only within its repository, and a short title nowhere', () => {
  const small = { fixPatch: diffOf('a.js', 'a < b\n', 'a <= b\n'), statement: 'Bug report\n' };
  const ours = { repo: 'acme/lib', number: 2, ...small };
  expect([shared(small, ours), shared({ ...small, repo: 'other/lib' }, ours)]).toEqual([['patch'], []]);
});
