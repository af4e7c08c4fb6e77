// These engines run in networks that the test has made, so every address here is the test's own.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createEngine } from '../../clients/docker/connect.ts';
import { runContainer } from '../../clients/docker/container.ts';
import { Config } from '../../core/domain/collections/config.ts';
import { readSettings } from '../../infra/settings.ts';
import { startLab } from '../support/lab.ts';
import { greetingAt, inBuild } from '../support/online.ts';
import { quietly, settings } from '../support/services.ts';

function useLab(hasBridge: boolean) {
  let lab: Awaited<ReturnType<typeof startLab>>;
  beforeAll(async () => void (lab = await startLab({ hasBridge })));
  afterAll(() => lab.close());

  function engineWith(variables: Record<string, string> = {}) {
    const given = { TASKMILL_HOME: settings.home, DOCKER_HOST: lab.endpoint, ...variables };
    return createEngine(readSettings({ TASKMILL_BASE_IMAGE: settings.baseImage, ...given }), quietly);
  }

  /** Those of the servers, each written as `host port`, that answer. */
  async function reached(servers: string[], network: 'build' | 'unisolated', variables?: Record<string, string>) {
    const engine = await engineWith(variables);
    const lines = servers.map((server) => greetingAt(server, server.split(' ')[0]!, Number(server.split(' ')[1])));
    const job = { image: engine.baseImage, command: ['bash', '-c', lines.join('\n')], limits: Config.parse({}).tests };
    const { log } = await runContainer(engine, { ...job, network }, new AbortController().signal);
    return servers.filter((server) => log.split('\n').includes(`${server} hello`));
  }

  async function lookUpsThrough(resolver: string): Promise<string> {
    await lab.useResolver(resolver);
    const lookUps =
      'for i in {1..50}; do getent ahosts mirror.test | grep STREAM | cut -d " " -f 1 & done | sort | uniq -c';
    return (await inBuild(await engineWith(), lookUps)).log.trim();
  }
  return { reached, lookUpsThrough };
}

const LINK_LOCAL = ['169.254.77.1 7001', '169.254.77.2 7001', '169.254.77.2 7002'];

describe('an engine with no bridge', () => {
  const { reached, lookUpsThrough } = useLab(false);
  const neighbours = ['10.77.0.2 7001', 'fd77::2 7001'];
  const loopback = ['127.0.0.1 7001', '127.0.0.1 7002', '::1 7001', '::1 7002'];
  const ownAddresses = ['10.77.0.1 7001', '10.77.0.1 7002', 'fd77::1 7001'];
  const servers = [...neighbours, ...loopback, ...ownAddresses, ...LINK_LOCAL, 'fe80::77:2%wire 7001'];
  // slirp4netns has these stand for the host's loopback, unless it is told not to.
  const aliases = ['198.51.100.2 7001', 'fd00::2 7001', 'fe80::77:2%tap0 7001'];

  test('a build reaches its neighbours, but not its host or a link-local address', async () => {
    expect(await reached(servers, 'unisolated')).toEqual(servers);
    expect(await reached([...servers, ...aliases], 'build')).toEqual(neighbours);
  });

  test('naming a proxy or mirror opens its port alone', async () => {
    const variables = {
      https_proxy: 'http://[::1]:7002',
      TASKMILL_MIRROR_GO: 'http://10.77.0.1:7002',
      TASKMILL_MIRROR_NPM: 'http://mirror.test:7002',
    };
    const named = ['::1 7002', '10.77.0.1 7002', '169.254.77.2 7002'];
    expect(await reached(servers, 'build', variables)).toEqual([...neighbours, ...named]);
  });

  test.each(['127.0.0.54', '::1', '169.254.77.2', 'fe80::77:2%wire'])('the resolver at %s answers', async (address) => {
    expect(await lookUpsThrough(address)).toBe('50 169.254.77.2');
  });
});

describe('an engine with a bridge', () => {
  const { reached, lookUpsThrough } = useLab(true);
  const servers = ['10.77.0.2 7001', 'host.docker.internal 7001', ...LINK_LOCAL];

  test("a build reaches its neighbours, but not a link-local address or Docker Desktop's name for loopback", async () => {
    expect(await reached(servers, 'unisolated')).toEqual(servers);
    expect(await reached(servers, 'build')).toEqual(['10.77.0.2 7001']);
  });

  test('naming a link-local mirror opens its port alone', async () => {
    const variables = { TASKMILL_MIRROR_NPM: 'http://mirror.test:7002' };
    expect(await reached(servers, 'build', variables)).toEqual(['10.77.0.2 7001', '169.254.77.2 7002']);
  });

  test('naming a proxy on loopback opens its port alone', async () => {
    const variables = { https_proxy: 'http://localhost:7002' };
    const local = ['localhost 7001', 'localhost 7002', ...LINK_LOCAL];
    expect(await reached(local, 'build', variables)).toEqual(['localhost 7002']);
  });

  test('a link-local resolver answers', async () => {
    expect(await lookUpsThrough('169.254.77.2')).toBe('50 169.254.77.2');
  });
});
