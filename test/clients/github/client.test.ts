import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createGitHub } from '../../../clients/github/client.ts';
import { Fault, UsageError } from '../../../core/domain/errors.ts';
import { startSearch } from '../../../core/domain/repositories/search-slices.ts';
import type { Failure } from '../../support/github/server.ts';
import { NAME, setUp } from './setup.ts';

describe('checkToken', () => {
  it.each([
    ['', '/graphql', '/search/repositories'],
    ['/', '/graphql', '/search/repositories'],
    ['/api/v3', '/api/graphql', '/api/v3/search/repositories'],
    ['/api/v3/', '/api/graphql', '/api/v3/search/repositories'],
  ])('reaches the API under "%s", at a pinned version', async (suffix, ...paths) => {
    const { server } = await setUp();
    const github = createGitHub({ token: `${server.token}\n`, apiUrl: server.url + suffix });
    await github.checkToken();
    await github.searchRepositories('go', startSearch(0));
    expect(server.requests.map(({ url, headers }) => [url.pathname, headers['x-github-api-version']])).toEqual(
      paths.map((path) => [path, '2022-11-28']),
    );
  });

  it.each([
    [undefined, 'GITHUB_TOKEN is not set'],
    [' ', 'GITHUB_TOKEN is not set'],
    ['two\nlines', 'GITHUB_TOKEN has a space'],
    ['expired', 'GitHub refused GITHUB_TOKEN'],
  ])('refuses the token %j', async (token, message) => {
    const { server } = await setUp();
    const check = createGitHub({ token, apiUrl: server.url }).checkToken();
    await expect(check).rejects.toThrow(UsageError);
    await expect(check).rejects.toThrow(message);
  });

  it.each<[string, (url: string) => string]>([
    ['no scheme', (url) => url.replace('http://', '')],
    ['another scheme', (url) => url.replace('http', 'ftp')],
    ['a password', (url) => url.replace('//', '//me:secret@')],
    ['a query', (url) => `${url}?secret`],
    ['a wrong path', (url) => `${url}/v9`],
  ])('refuses a URL with %s', async (_name, spoil) => {
    const { server } = await setUp();
    const check = createGitHub({ token: server.token, apiUrl: spoil(server.url) }).checkToken();
    await expect(check).rejects.toThrow(UsageError);
    await expect(check).rejects.toThrow(/^GITHUB_API_URL (?!.*secret).*$/);
  });

  it.each<Failure>(['forbidden', { status: 200, body: '<html>Sign in</html>' }])(
    'blames the settings for %j',
    async (failure) => {
      const { server, github } = await setUp();
      server.failNext(failure);
      await expect(github.checkToken()).rejects.toThrow(UsageError);
    },
  );

  it('accepts a token that is over its limit', async () => {
    const { server, github } = await setUp();
    server.failNext('primary-limit');
    await expect(github.checkToken()).resolves.toBeUndefined();
  });

  it.each(['hang', 'disconnect'] as const)('is a fault on a %s', async (failure) => {
    const { server } = await setUp();
    server.failNext(failure);
    const check = createGitHub({ token: server.token, apiUrl: server.url, timeoutMs: 300 }).checkToken();
    await expect(check).rejects.toThrow(Fault);
    await expect(check).rejects.toThrow(`GitHub at ${server.url} did not answer`);
  });

  it('goes through HTTPS_PROXY', async () => {
    const { server } = await setUp();
    const tunnels: (string | undefined)[] = [];
    const proxy = createServer().on('connect', (request, socket: Duplex) => {
      tunnels.push(request.url);
      socket.end('HTTP/1.1 503 Service Unavailable\r\n\r\n');
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => {
      proxy.close();
      vi.unstubAllEnvs();
    });
    vi.stubEnv('https_proxy', `http://127.0.0.1:${String((proxy.address() as AddressInfo).port)}`);
    vi.stubEnv('no_proxy', '');
    const github = createGitHub({ token: server.token, apiUrl: server.url.replace('http', 'https') });
    await expect(github.checkToken()).rejects.toThrow(Fault);
    expect(tunnels).toEqual([new URL(server.url).host]);
  });
});

describe('failures', () => {
  it.each<[Failure, number | undefined]>([
    ['primary-limit', 91_000],
    ['secondary-limit', 90_000],
    [{ status: 429, body: {} }, 60_000],
    [{ status: 403, body: { message: 'You have exceeded a secondary rate limit.' } }, 60_000],
    ['forbidden', undefined],
    ['server-error', undefined],
    ['bad-gateway', undefined],
    ['error-under-200', undefined],
    [{ status: 200, body: { data: { repository: 7 } } }, undefined],
  ])('%j is a one-line fault with a wait of %j, after one request', async (failure, retryAfterMs) => {
    const { server, github } = await setUp();
    server.failNext(failure, { times: 2, seconds: 90 });
    const fault = {
      name: 'Fault',
      reason: 'github-error',
      retryAfterMs,
      message: expect.stringMatching(/^GitHub.*$/) as string,
    };
    await expect(github.lookUpRepository(NAME)).rejects.toMatchObject(fault);
    const other = createGitHub({ token: server.token, apiUrl: server.url });
    await expect(other.searchRepositories('go', startSearch(0))).rejects.toMatchObject(fault);
    expect(server.requests).toHaveLength(2);
  });

  it('asks nothing during a wait, and doubles a wait that GitHub leaves open', async () => {
    const { server, github } = await setUp();
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    server.failNext({ status: 429, body: {} }, { times: 2 });
    const waits = () =>
      Promise.all(
        [1, 2].map(() =>
          github.lookUpRepository(NAME).then(
            () => 0,
            (error: unknown) => (error as Fault).retryAfterMs,
          ),
        ),
      );
    for (const wait of [60_000, 120_000]) {
      expect(await waits()).toEqual([wait, wait]);
      vi.setSystemTime(Date.now() + wait);
    }
    expect([await waits(), server.requests.length]).toEqual([[0, 0], 4]);
  });

  it.each<[Failure, number]>([
    ['secondary-limit-under-200', 1000],
    [{ status: 200, body: { errors: [{ type: 'RATE_LIMIT', message: 'Spent' }] } }, 60_000],
  ])('sees the limit in %j, and does not ask again', async (failure, retryAfterMs) => {
    const { server, github } = await setUp();
    server.failNext(failure);
    await expect(github.listMergedPulls(NAME, null)).rejects.toMatchObject({ retryAfterMs });
    expect(server.requests).toHaveLength(1);
  });

  it('neither repeats the token nor logs', async () => {
    const { server, github } = await setUp();
    const logged = vi.spyOn(console, 'error');
    server.failNext({ status: 500, body: { message: `Cannot\nread ${server.token}` } });
    const error = await github.getIssues(NAME, [1]).catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ message: 'GitHub answered 500: Cannot read [token]' });
    expect(inspect(error, { depth: 9 })).not.toContain(server.token);
    expect(logged).not.toHaveBeenCalled();
  });
});

it.each([
  [undefined, 'https://github.com/a/b.git', ['http.https://github.com/.extraHeader']],
  ['https://git.example/api/v3', 'https://git.example/a/b.git', ['http.https://git.example/.extraHeader']],
  ['https://git.example/api/v3', 'https://github.com/a/b.git', []],
  [undefined, 'http://github.com/a/b.git', []],
  [undefined, '/srv/git/b', []],
])('gitConfig for the API %s and %s has %j', (apiUrl, cloneUrl, keys) => {
  expect(Object.keys(createGitHub({ token: 'secret', apiUrl }).gitConfig(cloneUrl))).toEqual(keys);
});
