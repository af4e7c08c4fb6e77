import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blocksOf, sentencesOf } from '../../../core/domain/tasks/giveaways/blocks.ts';
import { withoutFix } from '../../../core/domain/tasks/giveaways/index.ts';
import { diffOf, TASK } from '../../support/tasks.ts';

const GUARD = 'if (options.value === undefined) return fallback;';
const BEFORE = 'function get(options, fallback) {\n  return options.value.trim();\n}\n';
const AFTER = BEFORE.replace('  return', `  ${GUARD}\n  return`);
const DIFF = diffOf('src/get.js', BEFORE, AFTER);
const COMMIT = '0123abcd'.repeat(5);
const PROBLEM = 'get throws on a missing value\nThe manual says that it gives the fallback.\n';

function harvested(statement: string, after = AFTER, tests = 'get({});\n') {
  const patches = {
    fixPatch: Buffer.from(diffOf('src/get.js', BEFORE, after)),
    testPatch: Buffer.from(diffOf('test/get.js', null, tests)),
  };
  return withoutFix({ ...TASK.change, ...patches, resultCommit: COMMIT, statement }, TASK);
}
const fenced = (code: string, language = 'js') => `\`\`\`${language}\n${code.trimEnd()}\n\`\`\`\n`;

test.each([
  ['a diff', `\nHere is the diff that solved it:\n\n${fenced(DIFF, 'diff')}`],
  ['a diff with no fence', `\nPatch:\n${DIFF}`],
  ['a diff with no header', `\n+  ${GUARD}\n   return options.value.trim();\n`],
  ['another diff of the same file', `\n${fenced(diffOf('src/get.js', BEFORE, 'try {} catch {}\n'), 'diff')}`],
  ['a section', `\n### Proposed fix\n\n${fenced(AFTER)}`],
  ['indented code', `\nThis works:\n\n    ${GUARD}\n`],
  ['code in another style', `\n${fenced('if (options.value===undefined) {\n  return fallback\n}')}`],
  ['HTML', `\n<pre>\n${GUARD}\n</pre>\n`],
  ['a quoted line', `Adding \`${GUARD}\` helps.\n`],
  ['a quoted condition', 'The fix is to test `options.value === undefined` first.\n'],
  ['a bare line', `${GUARD}\n`],
  ['a link to the pull request', 'See [my attempt](https://github.com/acme/lib/pull/2/files).\n'],
  ['its number', 'Fixed in #2.\n'],
  ['a link to the commit', `See https://github.com/acme/lib/commit/${COMMIT}.\n`],
  ['its id', `Done in ${COMMIT.slice(0, 8)}.\n`],
  ['a fork', 'I have a fix at https://github.com/ann/lib/commit/fedcba9876.\n'],
])('%s is taken out, with what introduces it', (_what, giveaway) => {
  expect(harvested(PROBLEM + giveaway)).toMatchObject({
    statement: PROBLEM,
    originalStatement: PROBLEM + giveaway,
    flags: ['fix-removed-from-statement'],
  });
});

test('what stands around a giveaway stays', () => {
  const steps = `\nTo reproduce:\n\n${fenced('get({}, 1);')}\n`;
  const version = '### Version\n\n1.2.3\n';
  const statement = `${PROBLEM}${steps}### Fix\n\nTry this:\n${fenced(GUARD)}\n${version}`;
  expect(harvested(statement)).toMatchObject({ statement: PROBLEM + steps + version });
  expect(harvested(`A crash\nEmpty options make every call throw, and \`${GUARD}\` would fix it.\n`)).toMatchObject({
    statement: 'A crash\nEmpty options make every call throw.\n',
  });
});

test('the source as the fix leaves it is taken out, even where the new line is only data', () => {
  const after = BEFORE.replace('  return', '  fallback: "none"\n  return');
  expect(harvested(`${PROBLEM}\n${fenced(after)}`, after)).toMatchObject({ statement: PROBLEM });
});

const SHARED = 'const options = defaults.merge(given);';
test.each([
  ['a reproduction', `To reproduce:\n${fenced(`const given = {};\n${SHARED}\nget(options);`)}`, `${SHARED}\n`, ''],
  ['a line of the tests', fenced(SHARED), `${SHARED}\n`, `${SHARED}\n`],
  ['an expected output', fenced('Usage: get [options] NAME', ''), 'help = `\nUsage: get [options] NAME\n`;\n', ''],
  [
    'a wanted signature',
    `I propose:\n${fenced('function getAll(options, names) {}')}`,
    'function getAll(options, names) {\n',
    '',
  ],
  ["a test's report", fenced('- Expected: 1\n+ Received: undefined', 'diff'), AFTER, ''],
  ['the faulty code', `The fix belongs here:\n${fenced(BEFORE)}`, AFTER, ''],
  ['the commit to blame', 'The fix in https://github.com/acme/lib/commit/fedcba9876 broke it.\n', AFTER, ''],
])('%s stays', (_what, text, after, tests) => {
  expect(harvested(`${PROBLEM}\n${text}`, after, tests)).toMatchObject({
    statement: `${PROBLEM}\n${text}`,
    originalStatement: null,
    flags: [],
  });
});

test.each([`Fix get\n${DIFF}`, `A bug\nThanks for all your good work on this project!\n\n${fenced(AFTER)}`, GUARD])(
  '%j says too little without the fix',
  (statement) => {
    expect(harvested(statement)).toMatchObject({ reason: 'statement-holds-fix' });
  },
);

const pieces = ['```\n', '\n', '# Title\n', '    code\n', 'It fails. ', 'To reproduce:\n', '`a. B` ', '<pre>', '\r\n'];
const texts = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));

test('blocks and sentences join back into their text, and a text with no fix is left alone', () => {
  fc.assert(
    fc.property(texts, (text) => {
      expect(blocksOf(text).reduce((all, block) => all + block.text, '')).toBe(text);
      expect(sentencesOf(text).join('')).toBe(text);
      expect(harvested(text)).toMatchObject({ statement: text });
    }),
    { seed: 1 },
  );
});

test('a diff of the fix goes, whatever surrounds it', () => {
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      const result = harvested(`${PROBLEM}${before}\n${DIFF}${after}`);
      expect('reason' in result ? '' : result.statement).not.toContain('=== undefined');
    }),
    { seed: 1 },
  );
});
