import { refusal, type Reply } from './reply.ts';

export type Resource = 'core' | 'graphql' | 'search' | 'git';

export type Failure =
  | 'primary-limit'
  | 'secondary-limit'
  | 'secondary-limit-under-200'
  | 'forbidden'
  | 'bad-gateway'
  | 'gateway-timeout'
  | 'server-error'
  | 'resource-limit'
  | 'error-under-200'
  | 'incomplete-results'
  | 'hang'
  | 'disconnect'
  | Reply;

export interface FailureOptions {
  /** Default: 1. */
  times?: number;
  /** Default: GraphQL and search, but not git. */
  resource?: Resource;
  /** How long a rate limit says to wait. Default: 1. */
  seconds?: number;
}

const SECONDARY = 'You have exceeded a secondary rate limit. Please wait a few minutes before you try again.';
const PRIMARY = 'API rate limit exceeded for user ID 1.';

/** What GitHub sends for a failure. Undefined for those that the server has to act out. */
export function failureReply(failure: Failure, resource: Resource, seconds: number): Reply | undefined {
  if (typeof failure !== 'string') return failure;
  const retryAfter = { 'retry-after': String(seconds) };
  switch (failure) {
    case 'primary-limit': {
      const now = new Date();
      const reset = String(Math.floor(now.getTime() / 1000) + seconds);
      const headers = { date: now.toUTCString(), 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset };
      return resource === 'graphql' ? under200('RATE_LIMITED', PRIMARY, headers) : refusal(403, PRIMARY, headers);
    }
    case 'secondary-limit':
      return refusal(403, SECONDARY, retryAfter);
    case 'secondary-limit-under-200':
      return under200(undefined, SECONDARY, retryAfter);
    case 'forbidden':
      return refusal(403, 'Resource not accessible by personal access token');
    case 'bad-gateway':
      return { status: 502, headers: { 'content-type': 'text/html' }, body: '<html>\n<h1>Bad Gateway</h1>\n</html>' };
    case 'gateway-timeout':
      return refusal(504, "We couldn't respond to your request in time.");
    case 'server-error':
      return refusal(500, 'Server Error');
    case 'resource-limit':
      return under200('RESOURCE_LIMITS_EXCEEDED', 'Resource limits for this query exceeded.');
    case 'error-under-200':
      return under200('SERVICE_UNAVAILABLE', 'The service is unavailable.');
    case 'incomplete-results':
    case 'hang':
    case 'disconnect':
      return undefined;
  }
}

function under200(type: string | undefined, message: string, headers?: Record<string, string>): Reply {
  return { status: 200, headers, body: { errors: [{ type, message }] } };
}
