import { afterAll, expect, it } from 'vitest';
import { startGitHub } from './server.ts';

const server = await startGitHub({
  repositories: [
    { name: 'a/old', stars: 5, createdAt: '2012-03-04T12:00:00Z' },
    { name: 'a/new', stars: 9, archived: true },
    { name: 'a/fork', stars: 7, fork: true },
  ],
});
const headers = { authorization: `token ${server.token}` };
afterAll(() => server.close());

it.each([
  ['mergeMethod', 'Cannot query field'],
  ['issues { nodes { number } }', 'You must provide a `first` or `last`'],
  ['issues(first: 101) { nodes { number } }', '1 to 100'],
  ['issues(last: 0) { nodes { number } }', '1 to 100'],
  [
    'issues(first: 100) { nodes { comments(first: 100) { nodes { reactions(first: 50) { nodes { id } } } } } }',
    '510100 possible nodes',
  ],
])('refuses the query %s', async (selection, message) => {
  const body = JSON.stringify({ query: `{ repository(owner: "a", name: "old") { ${selection} } }` });
  const response = await fetch(`${server.url}/graphql`, { method: 'POST', headers, body });
  expect(response.status).toBe(200);
  expect(await response.json()).toEqual({
    errors: [expect.objectContaining({ message: expect.stringContaining(message) as string })],
  });
});

it.each([
  ['stars:>=5&sort=stars', ['a/new', 'a/old']],
  ['stars:>5 fork:true&sort=stars&order=asc', ['a/fork', 'a/new']],
  ['stars:<9', ['a/old']],
  ['stars:6..* archived:false fork:true', ['a/fork']],
  ['created:2012-03-04', ['a/old']],
  ['stars:>0&per_page=1&page=2', ['a/new']],
])('searches for %s', async (query, names) => {
  const response = await fetch(`${server.url}/search/repositories?q=${query}`, { headers });
  expect(await response.json()).toMatchObject({ items: names.map((name) => ({ full_name: name })) });
  expect(response.headers.get('x-ratelimit-resource')).toBe('search');
});

it.each(['stars:>0&per_page=100&page=11', 'stars:many', 'colour:red', ''])('answers 422 to "%s"', async (query) => {
  expect((await fetch(`${server.url}/search/repositories?q=${query}`, { headers })).status).toBe(422);
});
