import { expect, it } from 'vitest';
import { NAME, range, setUp } from './setup.ts';

const day = (number: number) => new Date(Date.UTC(2024, 0, number)).toISOString().replace('.000', '');

it('leaves out pull requests and missing numbers, in batches', async () => {
  const issues = range(120).map((number) => ({ number }));
  const { server, github } = await setUp([{ name: NAME, issues, pulls: [{ number: 121 }] }]);
  expect(await github.getIssues(NAME, [])).toEqual([]);
  expect(await github.getIssues(NAME, range(122))).toEqual(
    range(120).map((number) => ({ number, title: `Issue ${String(number)}`, body: '', revisions: [], renames: [] })),
  );
  expect(server.requests).toHaveLength(2);
});

it.each([
  [undefined, 'First'],
  ['erased', null],
  ['unrecorded', null],
] as const)('gives the history when the original is %s', async (original, firstBody) => {
  const edits = [
    { at: day(2), body: 'Secret', erased: true },
    { at: day(3), body: 'Third' },
  ];
  const issue = {
    number: 1,
    title: 'Old',
    body: 'First',
    createdAt: day(1),
    edits,
    renames: [{ at: day(4), title: 'New' }],
    original,
  };
  const { github } = await setUp([{ name: NAME, issues: [issue] }]);
  expect(await github.getIssues(NAME, [1])).toEqual([
    {
      number: 1,
      title: 'New',
      body: 'Third',
      revisions: [
        { at: day(1), body: firstBody },
        { at: day(2), body: null },
        { at: day(3), body: 'Third' },
      ],
      renames: [{ at: day(4), previousTitle: 'Old' }],
    },
  ]);
});

it('reads histories longer than a page', async () => {
  const edits = range(230).map((number) => ({ at: day(number), body: String(number) }));
  const renames = range(101).map((number) => ({ at: day(number), title: String(number) }));
  const { github } = await setUp([{ name: NAME, issues: [{ number: 1, title: '0', body: '0', edits, renames }] }]);
  const [issue] = await github.getIssues(NAME, [1]);
  expect(issue?.revisions.map(({ body }) => Number(body))).toEqual([0, ...range(230)]);
  expect(issue?.renames.map(({ previousTitle }) => Number(previousTitle))).toEqual([0, ...range(100)]);
});
