import { z } from 'zod';
import {
  advanceSearch,
  SEARCH_PAGE_SIZE,
  type SearchCursor,
  searchRequest,
} from '../../core/domain/repositories/search-slices.ts';
import type { Connection } from './connection.ts';

export interface SearchPage {
  repositories: { name: string; githubId: number; stars: number }[];
  next: SearchCursor | null;
}

const Results = z.object({
  total_count: z.number(),
  incomplete_results: z.boolean(),
  items: z.array(z.object({ id: z.number(), full_name: z.string(), stargazers_count: z.number() })),
});

export async function searchRepositories(
  connection: Connection,
  language: string,
  cursor: SearchCursor,
): Promise<SearchPage> {
  const { qualifiers, page } = searchRequest(cursor);
  // Octokit sends a plus sign in a search as a space, so C++ goes by its alias.
  const alias = language.replaceAll('+', 'p').replaceAll('"', '');
  // Search leaves forks out unless asked, and it is for screening to decide on them.
  const q = `language:"${alias}" fork:true ${qualifiers}`;
  const results = await connection.rest(Results, (octokit) =>
    octokit.rest.search.repos({ q, sort: 'stars', order: 'desc', per_page: SEARCH_PAGE_SIZE, page }),
  );
  const repositories = results.items.map((item) => ({
    name: item.full_name,
    githubId: item.id,
    stars: item.stargazers_count,
  }));
  const { keep, next } = advanceSearch(cursor, {
    total: results.total_count,
    incomplete: results.incomplete_results,
    stars: repositories.map((repository) => repository.stars),
  });
  return { repositories: keep ? repositories : [], next };
}
