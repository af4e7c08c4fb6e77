import { Octokit } from '@octokit/rest';
import pLimit from 'p-limit';
import { fetch, type RequestInit } from 'undici';
import type { z } from 'zod';
import { proxyAgent } from '../proxy.ts';
import { explainFailure, GitHubFault, GraphqlFailure, rateLimit } from './failures.ts';
import type { GitHubOptions, Settings } from './settings.ts';

const API_VERSION = '2022-11-28';
/** GitHub itself gives up on a query after ten seconds. */
const DEFAULT_TIMEOUT_MS = 30_000;

/** One request at a time, as GitHub asks. None is retried or slept on: waiting is left to the workflow. */
export interface Connection {
  rest<T>(shape: z.ZodType<T>, send: (octokit: Octokit) => Promise<{ data: unknown }>): Promise<T>;
  /** What does not exist comes back as null. */
  graphql<T>(shape: z.ZodType<T>, query: string, variables?: Record<string, unknown>): Promise<T>;
}

export function connect(
  settings: Settings,
  { timeoutMs = DEFAULT_TIMEOUT_MS, authorities }: GitHubOptions,
): Connection {
  const dispatcher = proxyAgent(authorities, 'github-error');
  const silent = () => undefined;
  const log = { debug: silent, info: silent, warn: silent, error: silent };
  const octokit = new Octokit({
    auth: settings.token,
    baseUrl: settings.apiUrl.href.replace(/\/+$/, ''),
    userAgent: 'taskmill',
    log,
    request: {
      log,
      fetch: (url: string, init: RequestInit) =>
        fetch(url, { ...init, dispatcher, signal: AbortSignal.timeout(timeoutMs) }),
    },
  });
  octokit.hook.before('request', (request) => {
    request.headers['x-github-api-version'] = API_VERSION;
  });

  const inTurn = pLimit(1);
  let quietUntil = 0;
  let limitsInARow = 0;

  async function ask(request: () => Promise<unknown>): Promise<unknown> {
    // Sending requests during a rate-limit wait, for any repository, risks a ban.
    if (Date.now() < quietUntil) throw rateLimit(quietUntil - Date.now());
    try {
      const data = await request();
      limitsInARow = 0;
      return data;
    } catch (error) {
      const failure = explainFailure(error, settings, limitsInARow);
      if (failure instanceof GitHubFault && failure.retryAfterMs !== undefined) {
        quietUntil = Date.now() + failure.retryAfterMs;
        limitsInARow++;
      }
      throw failure;
    }
  }

  async function read<T>(shape: z.ZodType<T>, request: () => Promise<unknown>): Promise<T> {
    const data = await inTurn(ask, request);
    const parsed = shape.safeParse(data);
    if (parsed.success) return parsed.data;
    const path = parsed.error.issues[0]?.path.join('.') ?? '';
    throw new GitHubFault('not-an-api', `GitHub's answer is not in the expected form${path && ` at ${path}`}`);
  }

  return {
    rest: (shape, send) => read(shape, async () => (await send(octokit)).data),
    graphql: (shape, query, variables) => read(shape, () => octokit.graphql(query, variables).catch(usablePart)),
  };
}

/** A linked issue that the token may not see is in another repository, so nothing is lost with it. */
function usablePart(error: unknown): unknown {
  const failure = GraphqlFailure.safeParse(error).data;
  const isHarmless = failure?.errors.every(
    ({ type, path }) => type === 'NOT_FOUND' || (type === 'FORBIDDEN' && path?.includes('closingIssuesReferences')),
  );
  if (isHarmless && failure?.data) return failure.data;
  throw error;
}
