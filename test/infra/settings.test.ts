import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { UsageError } from '../../core/domain/errors.ts';
import { readSettings } from '../../infra/settings.ts';

test.each([
  [{}, '/home/ada/.local/state/taskmill'],
  [{ XDG_STATE_HOME: '/state', TASKMILL_HOME: '' }, '/state/taskmill'],
  [{ TASKMILL_HOME: '~/mill' }, '/home/ada/mill'],
  [{ TASKMILL_HOME: 'mill/' }, resolve('mill')],
])('the home for %j is %s', (env, home) => {
  expect(readSettings({ HOME: '/home/ada', ...env }).home).toBe(home);
});

test('empty variables count as unset', () => {
  expect(readSettings({ DATABASE_URL: '', TEMPORAL_ADDRESS: ' ', GITHUB_TOKEN: '' })).toEqual(readSettings({}));
});

test.each([
  [{}, { address: 'host:7233', namespace: 'default' }],
  [
    { TEMPORAL_API_KEY: 'k', TEMPORAL_NAMESPACE: 'n' },
    { address: 'host:7233', namespace: 'n', apiKey: 'k', tls: {} },
  ],
  [
    { TEMPORAL_API_KEY: 'k', TEMPORAL_TLS: 'false' },
    { address: 'host:7233', namespace: 'default', apiKey: 'k', tls: false },
  ],
])('Temporal with %j', (env, temporal) => {
  expect(readSettings({ TEMPORAL_ADDRESS: 'host', ...env }).temporal).toEqual(temporal);
});

test.each([
  ['DATABASE_URL', 'mysql://me:hunter2@host/db'],
  ['DATABASE_URL', 'postgresql://me:hunter2@host/db?schema=other'],
  ['DOCKER_HOST', '/var/run/hunter2.sock'],
  ['GITHUB_API_URL', 'hunter2'],
  ['HTTPS_PROXY', 'socks5://me:hunter2@host:1080'],
  ['TASKMILL_MIRROR_NPM', 'https://me:hunter2#@host/npm'],
  ['TASKMILL_DISK_GB', 'hunter2'],
  ['GITHUB_TOKEN', 'Bearer hunter2'],
  ['TEMPORAL_ADDRESS', 'https://hunter2:7233'],
  ['TEMPORAL_TLS', 'hunter2'],
  ['TEMPORAL_TLS_CLIENT_CERT_PATH', '/absent/hunter2.pem'],
])('a wrong %s is named in one line, without its value', (name, value) => {
  const read = () => readSettings({ TEMPORAL_ADDRESS: 'host:7233', [name]: value });
  expect(read).toThrow(UsageError);
  expect(read).toThrow(new RegExp(`^${name} (?!.*hunter2).*$`));
});

test("a mirror is Taskmill's own variable or else the tool's, and the public registry is none", () => {
  const env = {
    ...{ TASKMILL_MIRROR_PYPI: 'https://own/simple/', PIP_INDEX_URL: 'https://pip/simple', HTTPS_PROXY: 'proxy:3128' },
    ...{ GOPROXY: 'https://me:p%40ss@go/,direct', npm_config_registry: 'https://registry.npmjs.org/' },
  };
  expect(readSettings(env).network).toEqual({
    proxy: { https: 'http://proxy:3128' },
    mirrors: { pypi: 'https://own/simple', go: 'https://me:p%40ss@go' },
  });
});
