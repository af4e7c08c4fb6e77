import { z } from 'zod';
import type { Issue, PullRequest } from '../../core/domain/changes/pull-request.ts';
import { SetupError } from '../../core/domain/errors.ts';
import type { RepositoryLookup } from '../../core/domain/repositories/repository.ts';
import type { SearchCursor } from '../../core/domain/repositories/search-slices.ts';
import { findPullsOfCommits } from './commits.ts';
import { connect, type Connection } from './connection.ts';
import { GitHubFault } from './failures.ts';
import { getIssues } from './issues.ts';
import { lookingAhead } from './look-ahead.ts';
import { getPulls, listMergedPulls, type PullsPage } from './pulls.ts';
import { lookUpRepository } from './repository.ts';
import { type SearchPage, searchRepositories } from './search.ts';
import { API_URL_HINT, checkSettings, gitConfig, type GitHubOptions } from './settings.ts';

/**
 * A wrong token or URL is a `SetupError`. Any other failure is a `Fault`, with `retryAfterMs` if it is a rate limit.
 */
export interface GitHub {
  checkToken(): Promise<void>;
  /**
   * One request. A page is empty while the search is being split, so only a null `next` ends it.
   * Stars change during a search, so a repository can come twice.
   */
  searchRepositories(language: string, cursor: SearchCursor): Promise<SearchPage>;
  /**
   * A renamed repository gives today's name. With its id, it is found even if another has taken the old one. `next`
   * are the names that will be asked for soon, and may be fetched in the same request.
   */
  lookUpRepository(name: string, githubId?: number, next?: readonly string[]): Promise<RepositoryLookup>;
  /** Most recently updated first: GitHub cannot order them by merge time. */
  listMergedPulls(name: string, after: string | null, size?: number): Promise<PullsPage>;
  /** In any state. Numbers that are not pull requests are left out. */
  getPulls(name: string, numbers: number[]): Promise<PullRequest[]>;
  /** Numbers that are not issues are left out. */
  getIssues(name: string, numbers: number[]): Promise<Issue[]>;
  /** The number of the merged pull request that brought in each of these commits, where one did. */
  findPullsOfCommits(name: string, commits: string[]): Promise<Map<string, number>>;
  /** Git config entries that authenticate a fetch. They hold the token, so pass them by environment. */
  gitConfig(cloneUrl: string): Record<string, string>;
}

/** The settings are checked at first use, since work on git folders needs none. */
export function createGitHub(options: GitHubOptions): GitHub {
  let connection: Connection | undefined;
  const api = () => (connection ??= connect(checkSettings(options), options));
  const lookAhead = lookingAhead(api);
  return {
    checkToken: async () => checkToken(api()),
    searchRepositories: async (language, cursor) => searchRepositories(api(), language, cursor),
    async lookUpRepository(name, githubId, next = []) {
      const facts = await lookAhead(name, next);
      return facts && facts.githubId === (githubId ?? facts.githubId)
        ? { facts }
        : lookUpRepository(api(), name, githubId);
    },
    listMergedPulls: async (name, after, size) => listMergedPulls(api(), name, after, size),
    getPulls: async (name, numbers) => getPulls(api(), name, numbers),
    getIssues: async (name, numbers) => getIssues(api(), name, numbers),
    findPullsOfCommits: async (name, commits) => findPullsOfCommits(api(), name, commits),
    gitConfig: (cloneUrl) => (options.token?.trim() ? gitConfig(checkSettings(options), cloneUrl) : {}),
  };
}

async function checkToken(connection: Connection): Promise<void> {
  try {
    // Not `viewer`, which an app's token may not ask for.
    await connection.graphql(z.object({ rateLimit: z.object({}).nullable() }), 'query { rateLimit { remaining } }');
  } catch (error) {
    if (!(error instanceof GitHubFault)) throw error;
    // Only a token that GitHub knows can run into its limit, and the work will wait that out.
    if (error.kind === 'rate-limit') return;
    if (error.kind === 'forbidden')
      throw new SetupError('github-error', `GITHUB_TOKEN may not use the API; set another. ${error.message}`);
    if (error.kind === 'not-an-api')
      throw new SetupError('github-error', `GITHUB_API_URL does not lead to GitHub's API; ${API_URL_HINT}.`);
    throw error;
  }
}
