import { expect, it } from 'vitest';
import { Fault } from '../../../core/domain/errors.ts';
import type { PullData } from '../../support/github/server.ts';
import { NAME, range, setUp } from './setup.ts';

const numbered = (length: number): PullData[] => range(length).map((number) => ({ number }));
const numbersOf = (pulls: { number: number }[]) => pulls.map((pull) => pull.number);

it('reads every field, and only links within the repository', async () => {
  const same = {
    number: 7,
    title: 'Fix the parser',
    body: 'Fixes #1\0',
    author: null,
    createdAt: '2024-01-01T00:00:00Z',
    mergedAt: '2024-01-02T00:00:00Z',
    updatedAt: '2024-01-03T00:00:00Z',
    baseBranch: 'next',
    mergeCommit: 'a'.repeat(40),
    headCommit: 'b'.repeat(40),
  };
  const pulls: PullData[] = [{ ...same, commits: ['One', 'Two\n\nCloses #3'], closingIssues: [1, 'other/project#2'] }];
  const { server, github } = await setUp([{ name: NAME, formerNames: ['old/name'], pulls }]);
  const url = `${server.url}/${NAME}/pull/7`;
  expect(await github.listMergedPulls('old/name', null)).toEqual({
    pulls: [{ ...same, url, commitCount: 2, commitMessages: ['One', 'Two\n\nCloses #3'], closingIssues: [1] }],
    next: null,
    newest: '2024-01-03T00:00:00Z',
    size: 100,
  });
});

it('pages merged pull requests by update time, undisturbed by a merge in between', async () => {
  const pulls = numbered(110);
  pulls.push({ number: 111, state: 'closed' }, { number: 112, state: 'open' });
  pulls[0] = { number: 1, updatedAt: '2025-01-01T00:00:00Z' };
  const { github } = await setUp([{ name: NAME, pulls }]);
  const first = await github.listMergedPulls(NAME, null);
  pulls.push({ number: 113, mergedAt: '2025-02-01T00:00:00Z' });
  const second = await github.listMergedPulls(NAME, first.next);
  expect([first.pulls.length, second.next]).toEqual([100, null]);
  expect(numbersOf([...first.pulls, ...second.pulls])).toEqual([1, ...range(110).slice(1).reverse()]);
  expect((await github.listMergedPulls(NAME, null)).pulls[0]?.number).toBe(113);
});

it.each(['bad-gateway', 'gateway-timeout', 'resource-limit'] as const)('asks for less on %s', async (failure) => {
  const { server, github } = await setUp([{ name: NAME, pulls: numbered(30) }]);
  server.failNext(failure, { times: 3 });
  const first = await github.listMergedPulls(NAME, null);
  const second = await github.listMergedPulls(NAME, first.next, first.size);
  expect([first.pulls.length, second.pulls.length]).toEqual([12, 12]);
  server.failNext(failure);
  expect(numbersOf(await github.getPulls(NAME, range(30)))).toEqual(range(30));
});

it('gives up when a page of one fails too', async () => {
  const { server, github } = await setUp();
  server.failNext('bad-gateway', { times: Infinity });
  await expect(github.listMergedPulls(NAME, null)).rejects.toThrow('GitHub answered 502');
  expect(server.requests.map(({ variables }) => variables?.size)).toEqual([100, 50, 25, 12, 6, 3, 1]);
});

it('does not take a vanished repository for one without pull requests', async () => {
  const { github } = await setUp([]);
  await expect(github.listMergedPulls(NAME, null)).rejects.toThrow(Fault);
  await expect(github.getPulls(NAME, [1])).rejects.toThrow(Fault);
});

it.each([
  ['FORBIDDEN', 'closingIssuesReferences', 'fulfilled'],
  ['FORBIDDEN', 'commits', 'rejected'],
  ['SERVICE_UNAVAILABLE', 'closingIssuesReferences', 'rejected'],
])('partial data with %s at %s is %s', async (type, field, status) => {
  const { server, github } = await setUp();
  const errors = [{ type, message: 'No', path: ['repository', 'n1', field] }];
  server.failNext({ status: 200, body: { data: { repository: { n1: null } }, errors } });
  expect(await Promise.allSettled([github.getPulls(NAME, [1])])).toMatchObject([{ status }]);
});

it('gets pull requests in any state, and leaves out other numbers', async () => {
  const mergeCommit = 'a'.repeat(40);
  const pulls: PullData[] = [
    { number: 1, mergeCommit, commits: range(130).map(String) },
    { number: 2, mergeCommit, state: 'open' },
    { number: 3, mergeCommit: null },
  ];
  const { github } = await setUp([{ name: NAME, pulls, issues: [{ number: 4 }] }]);
  expect(await github.getPulls(NAME, [1, 2, 2, 3, 4, 5, -1, 2 ** 31])).toMatchObject([
    { number: 1, mergeCommit, commitCount: 130 },
    { number: 2, mergeCommit: null, mergedAt: null },
    { number: 3, mergeCommit: null },
  ]);
});
