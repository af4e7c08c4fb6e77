import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { closedIssues, linksOf } from '../../../core/domain/changes/links.ts';
import type { PullRequest } from '../../../core/domain/changes/pull-request.ts';

const NAME = 'octo/my_app.js';
const ISSUES = `https://github.com/${NAME}/issues`;
const KEYWORDS = ['close', 'closes', 'closed', 'fix', 'fixes', 'fixed', 'resolve', 'resolves', 'resolved'];

describe('closedIssues', () => {
  it.each<[string, number[]]>([
    ['Resolves #40\r\nCloses #4\r\nfixes #40', [4, 40]],
    ['CLOSED: #3.', [3]],
    ['Guard the cache (fix#3)', [3]],
    ['Fix #3 (#4)', [3]],
    ['Closes gh-3', [3]],
    ['Closes the issue #3', [3]],
    ['Closes issues #3, #4, and #5 & #6', [3, 4, 5, 6]],
    ['Closes Octo/My_App.js#3, other/app#4, #5', [3, 5]],
    [`Closes ${ISSUES}/3#issuecomment-99 and ${ISSUES}/4/`, [3, 4]],
    [`Closes <${ISSUES}/3>`, [3]],
    [`Closes https://git.example/${NAME}/issues/3`, [3]],
    [`Closes [#3](${ISSUES}/3), [the crash](${ISSUES}/4)`, [3, 4]],
    [`[Closes #3](${ISSUES}/3)`, [3]],
    [`Closes [#3]\n\n[#3]: ${ISSUES}/3`, [3]],
    ['__Closes__ *#3*, _closes #4_', [3, 4]],
    ['## Closes #3\n\n- [x] a\n  - closes\u00A0#4', [3, 4]],
    ['<!-- say which --> Closes #3', [3]],
    ['Closes <!-- number --> #3', [3]],
    ['<p><b>Closes</b> #3</p>', [3]],
    ['Write `<code>` or `<!--`. Closes #3', [3]],
    ['Not pretty, but it closes #3', [3]],
    ['Closes #2147483647, #2147483648', [2147483647]],
  ])('finds the links in %j', (text, expected) => {
    expect(closedIssues(text, NAME)).toEqual(expected);
  });

  it.each([
    '',
    'Related to #3',
    'Strip suffixes #3',
    'Discloses #3',
    'Add a fixture #3',
    'A small fix\n\n#3 has more',
    'Fix #00f, fix #3a3a3a, fix #0, fix #1.2',
    'Closes #99999999999999999999',
    'Closes elsewhere/app#3',
    'Closes [#3](https://github.com/elsewhere/app/issues/3)',
    `Closes https://github.com/${NAME}/pull/3`,
    `Closes https://gitlab.com/${NAME}/issues/3`,
    "It won't close #3, doesn’t fully fix #4 and does **not** resolve #5",
    'Type `closes #3` here',
    'Fix `parse` #3',
    '```\ncloses #3\n```',
    'Log:\n\n    closes #3',
    '> closes #3\ncloses #4',
    '~~Closes #3~~',
    '<!--\n\nCloses #3\n\n-->',
    'Thanks <!-- closes #3 -->',
    '<details>\n<blockquote>\n\n- closes #3\n\n</blockquote>\n</details>',
  ])('finds none in %j', (text) => {
    expect(closedIssues(text, NAME)).toEqual([]);
  });

  it.each(['[', '[a](', '*a **b ', '> ', '- ', '> a\nb\n', 'a\n=\n', '\\``', 'a <!-- ', '<a ', 'fix ', '_', ' '])(
    'is quick on a megabyte of %j',
    (unit) => {
      const before = process.cpuUsage();
      expect(closedIssues(`Closes #3\n\n${unit.repeat(1e6 / unit.length)}`, NAME)).toEqual([3]);
      expect(process.cpuUsage(before).user / 1e6).toBeLessThan(5);
    },
  );

  it('finds exactly the numbers of an opening paragraph, whatever is quoted after it', () => {
    const claim = fc.tuple(fc.mixedCase(fc.constantFrom(...KEYWORDS)), fc.integer({ min: 1, max: 2 ** 31 - 1 }));
    fc.assert(
      fc.property(fc.array(claim), fc.string(), (claims, noise) => {
        const lines = claims.map(([keyword, number]) => `${keyword} #${String(number)}`);
        const numbers = [...new Set(claims.map(([, number]) => number))].sort((a, b) => a - b);
        expect(closedIssues(`${lines.join('\n')}\n\n> ${noise} fixes #7`, NAME)).toEqual(numbers);
      }),
      { seed: 1 },
    );
  });
});

describe('linksOf', () => {
  const pull: PullRequest = {
    number: 9,
    title: 'Fix #5',
    body: 'Closes #5, #2 and #9',
    author: null,
    url: null,
    createdAt: '2024-01-01T00:00:00Z',
    mergedAt: null,
    baseBranch: 'main',
    mergeCommit: null,
    headCommit: null,
    commitCount: 2,
    commitMessages: ['Fixes #1', 'Fixes #1, #5'],
    closingIssues: [5],
  };

  it('records each source once, and leaves out the pull request itself', () => {
    expect(linksOf(pull, NAME)).toEqual([
      { number: 1, sources: ['commit'] },
      { number: 2, sources: ['body'] },
      { number: 5, sources: ['github', 'title', 'body', 'commit'] },
    ]);
  });

  it("keeps 50 links, GitHub's own among them", () => {
    const body = Array.from({ length: 80 }, (_item, index) => `Fixes #${String(index + 10)}`).join('\n');
    const links = linksOf({ ...pull, body, closingIssues: [900] }, NAME);
    expect([links.length, links.at(-1)]).toEqual([50, { number: 900, sources: ['github'] }]);
  });
});
