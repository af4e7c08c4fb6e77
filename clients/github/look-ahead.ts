// A search finds many repositories at once, and each is then screened by itself. Their facts are fetched together.
import { LRUCache } from 'lru-cache';
import type { RepositoryFacts } from '../../core/domain/repositories/repository.ts';
import type { Connection } from './connection.ts';
import { GitHubFault } from './failures.ts';
import { lookUpRepositories } from './repository.ts';

/** Each repository has a dozen folders to list, and GitHub gives a query ten seconds. */
export const LOOK_AHEAD = 20;
const KEEP_MS = 10 * 60_000;

/** Gives a function that finds the facts of a repository, along with those of the `next` ones that will be asked for. */
export function lookingAhead(api: () => Connection) {
  const requests = new LRUCache<string, Promise<Map<string, RepositoryFacts>>>({ max: 1000, ttl: KEEP_MS });

  return async (name: string, next: readonly string[]): Promise<RepositoryFacts | undefined> => {
    const others = next.filter((each) => each !== name && !requests.has(each)).slice(0, LOOK_AHEAD - 1);
    if (!requests.has(name) && others.length > 0) {
      // One blocked repository fails the whole query. Asked for alone, each meets only its own failure.
      const request = lookUpRepositories(api(), [name, ...others]).catch((error: unknown) => {
        if (!(error instanceof GitHubFault)) throw error;
        return new Map<string, RepositoryFacts>();
      });
      for (const each of [name, ...others]) requests.set(each, request);
    }
    const request = requests.get(name);
    requests.delete(name);
    return (await request)?.get(name);
  };
}
