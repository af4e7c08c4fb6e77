import { expect, it } from 'vitest';
import type { GitHub } from '../../../clients/github/client.ts';
import { SearchCursor, startSearch } from '../../../core/domain/repositories/search-slices.ts';
import { range, setUp } from './setup.ts';

async function searchAll(github: GitHub, language: string, minStars: number) {
  const found = [];
  let calls = 0;
  for (let cursor: SearchCursor | null = startSearch(minStars); cursor; calls++) {
    const page = await github.searchRepositories(language, SearchCursor.parse(JSON.parse(JSON.stringify(cursor))));
    found.push(...page.repositories);
    cursor = page.next;
  }
  return { found, calls };
}

it('finds 2,700 repositories once each and most-starred first, though 1,200 have the same stars', async () => {
  const repositories = range(2700).map((id) => ({
    name: `acme/r${String(id)}`,
    stars: id <= 1200 ? 510 : 500 + Math.floor(300_000 / (id - 1200)),
    createdAt: new Date(Date.UTC(2012, 0, id)).toISOString(),
  }));
  const { server, github } = await setUp([
    ...repositories,
    { name: 'acme/small', stars: 499 },
    { name: 'acme/go', language: 'Go' },
  ]);
  const { found, calls } = await searchAll(github, 'typescript', 500);
  expect(found.map(({ name }) => name).sort()).toEqual(repositories.map(({ name }) => name).sort());
  expect(found.map(({ stars }) => stars)).toEqual(repositories.map(({ stars }) => stars).sort((a, b) => b - a));
  expect(server.requests).toHaveLength(calls);
  expect(calls).toBeLessThan(70);
}, 30_000);

it('loses nothing to incomplete results', async () => {
  const { server, github } = await setUp(range(150).map((id) => ({ name: `acme/r${String(id)}`, stars: 500 + id })));
  server.failNext('incomplete-results', { times: 3 });
  const { found } = await searchAll(github, 'typescript', 500);
  expect(found.map(({ githubId }) => githubId)).toEqual(range(150).reverse());
});

it.each(['C++', 'F#', 'Common Lisp'])('finds %s, forks and archives included', async (language) => {
  const { github } = await setUp([
    { name: 'acme/wanted', language, fork: true, archived: true, stars: 500 },
    { name: 'acme/other', language: 'C' },
  ]);
  const { found } = await searchAll(github, language.toLowerCase(), 500);
  expect(found).toEqual([{ name: 'acme/wanted', githubId: 1, stars: 500 }]);
});
