import { expect, test } from 'vitest';
import { drawYield } from '../../cli/output/yield.ts';
import { parsePullList } from '../../datasets/readers/pull-list.ts';
import { measure, namesMissingFrom, yieldsOf } from '../../datasets/readers/yield.ts';

test.each([
  'a/b#12',
  'a/b 12',
  '- a/b #12  # why',
  'https://github.com/a/b/pull/12/files',
  '{"Repo": "a/b", "number": "12", "source": "other"}',
  '# A title\n\na/b#12\nA/B#12\n',
  '# A title\ra/b#12\r',
])('%j is one pull request', (text) => {
  expect(parsePullList(text)).toEqual([{ repo: 'a/b', number: 12 }]);
});

test.each([
  ['a/b', /line 1 \("a\/b"\) is not a pull request/],
  ['\n{"repo": "a/b"}', /in line 2, "number" is missing/],
  ['{"repo": "b", "number": 1}', /"repo" must be owner\/name/],
  ['{"repo": "a/b", "number": 1, "published_pass_to_pass": -1}', /must not be negative/],
  ['{', /not a whole JSON object/],
  ['[\n{"repo": "a/b"}]', /is a JSON array/],
  ['', /names no pull request/],
])('%j is refused', (text, message) => {
  expect(() => parsePullList(text)).toThrow(message);
});

test('a published count may be saved as text, and an empty one is no count', () => {
  const row = '{"repo": "a/b", "number": 1, "published_fail_to_pass": "2", "published_pass_to_pass": ""}';
  expect(parsePullList(row)).toEqual([{ repo: 'a/b', number: 1, published: { failToPass: 2 } }]);
});

test('a published name is found by its words, and not by a part of one', () => {
  const ours = ['src/test/java/p/ATest.java > adds', 'tests/test_a.py > Suite > test_one[x]'];
  const published = ['p.ATest#adds', 'tests/test_a.py::Suite::test_one[x]', 'test_one', 'test_on', 'p.BTest#adds'];
  expect(namesMissingFrom(ours, published)).toEqual(['test_on', 'p.BTest#adds']);
});

test('a rejected pull request counts as listed, and is not compared', () => {
  const common = {
    language: 'Go',
    reason: null,
    cause: null,
    scope: null,
    failToPass: ['. > TestA'],
    tests: null,
    seconds: null,
  };
  const pulls = [
    measure({ repo: 'a/a', number: 1, failToPass: ['TestA'] }, { ...common, outcome: 'accepted' }),
    measure({ repo: 'a/a', number: 2, failToPass: ['TestB'] }, { ...common, outcome: 'accepted' }),
    measure({ repo: 'b/b', number: 3, failToPass: ['TestA'], language: 'c' }, { ...common, outcome: 'rejected' }),
  ];
  expect(yieldsOf(pulls)).toEqual([
    { language: 'go', repos: ['a/a'], listed: 2, accepted: 2, published: 2, agreeing: 1 },
    { language: 'c', repos: ['b/b'], listed: 1, accepted: 0, published: 0, agreeing: 0 },
    { language: 'all', repos: ['a/a', 'b/b'], listed: 3, accepted: 2, published: 2, agreeing: 1 },
  ]);
});

test('a task that guards against nothing is pointed out if the published one does', () => {
  const rows = [30, 0].map((count) =>
    JSON.stringify({ repo: 'a/b', number: count + 1, published_pass_to_pass: count }),
  );
  const accepted = { language: 'Go', outcome: 'accepted', reason: null, cause: null, scope: null, seconds: 9 };
  const pulls = parsePullList(rows.join('\n')).map((pull) =>
    measure(pull, { ...accepted, failToPass: ['. > TestA'], tests: { failToPass: 1, passToPass: 0 } }),
  );
  expect(drawYield(yieldsOf(pulls), pulls).filter((line) => line.startsWith('- '))).toEqual([
    '- a/b#31: accepted with 1 fail-to-pass and no pass-to-pass test, where 30 pass-to-pass are published',
  ]);
});
