// Each build joins the network of a helper container, and lacks the capabilities to change that network's rules.
// No helper serves two builds, as they would share its loopback and its /etc/hosts.
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type Dockerode from 'dockerode';
import { Fault, messageOf } from '../../core/domain/errors.ts';
import { helperCommand, isLoopback, READY, type Uplink } from '../../core/image/network/isolation.ts';
import { lastLines, oneLine } from '../../core/util/text.ts';
import { untilEnded, type Engine } from './engine.ts';
import { LogBuffer } from '../sandbox/log-buffer.ts';
import { createOwned } from './owners.ts';

export interface Helper {
  /** The `NetworkMode` of the container that joins its network. */
  networkMode: string;
  /** Also aborts when the helper ends. */
  signal: AbortSignal;
  /** Throws a fault if the helper has exited. */
  checkAlive(): Promise<void>;
}

const START_TIMEOUT_MS = 120_000;
const POLL_MS = 10;
const MEMORY_BYTES = 2 ** 30;

const PRIVILEGES: Record<Uplink, Dockerode.HostConfig> = {
  bridge: { CapAdd: ['NET_ADMIN'], SecurityOpt: ['no-new-privileges'] },
  slirp4netns: {
    CapAdd: ['NET_ADMIN', 'NET_BIND_SERVICE', 'SETPCAP', 'SYS_ADMIN'],
    Devices: [{ PathOnHost: '/dev/net/tun', PathInContainer: '/dev/net/tun', CgroupPermissions: 'rw' }],
    // Docker's profiles forbid the mounts with which slirp4netns confines itself before it gives up its capabilities.
    SecurityOpt: ['no-new-privileges', 'seccomp=unconfined', 'apparmor=unconfined'],
  },
};

const NEEDS: Record<Uplink, string> = {
  bridge: 'has nftables in its kernel and grants NET_ADMIN',
  slirp4netns: "has nftables and /dev/net/tun, and grants NET_ADMIN and SYS_ADMIN in the host's network",
};

/** A bridge keeps the user's own rules for containers in force, but does not lead to this machine's loopback. */
function uplinkOf({ buildNetwork, endpoint, network }: Engine): Uplink {
  const needsLoopback = endpoint.startsWith('unix:') && network.endpoints.some(isLoopback);
  return buildNetwork === 'host' || needsLoopback ? 'slirp4netns' : 'bridge';
}

export function outerNetwork(engine: Engine): 'default' | 'host' {
  return uplinkOf(engine) === 'bridge' ? 'default' : 'host';
}

export function describeIsolation(engine: Engine): string {
  const way = uplinkOf(engine) === 'bridge' ? "on the engine's bridge" : 'through slirp4netns';
  const exceptions = ['DNS', ...engine.network.endpoints.map(({ host, port }) => `${host} port ${port}`)].join(', ');
  return `each build has its own network ${way}, with the host's loopback and link-local addresses shut but for ${exceptions}`;
}

/** Starts a helper container, runs `work`, and removes the helper however the work ends. */
export async function whileIsolated<T>(
  engine: Engine,
  image: string,
  given: AbortSignal,
  work: (helper: Helper) => Promise<T>,
): Promise<T> {
  given.throwIfAborted();
  const owned = await createOwned(engine, helperOptions(engine, image)).catch((error: unknown) => {
    throw cannotIsolate(engine, messageOf(error));
  });
  const { container } = owned;
  const ended = new AbortController();
  const signal = AbortSignal.any([given, ended.signal]);
  const log = new LogBuffer();
  const lost = () => new Fault('docker-error', `a build lost its network, as its helper ended. ${logTail(log)}`);

  async function checkAlive(): Promise<void> {
    if (!(await container.inspect()).State.Running) throw lost();
  }

  try {
    await start(engine, container, log, given);
    untilEnded(container, signal).then(
      () => ended.abort(lost()),
      (error: unknown) => ended.abort(error),
    );
    return await work({ networkMode: `container:${container.id}`, signal, checkAlive });
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    ended.abort();
    await owned.remove();
  }
}

async function start(engine: Engine, container: Dockerode.Container, log: LogBuffer, signal: AbortSignal) {
  const stream = await container.attach({ stream: true, stdout: true, stderr: true });
  const output = { isOver: false };
  void finished(stream, { writable: false })
    .catch(() => undefined)
    .then(() => (output.isOver = true));
  engine.docker.modem.demuxStream(stream, log, log);
  await container.start().catch((error: unknown) => {
    throw cannotIsolate(engine, messageOf(error));
  });
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!log.text().includes(READY)) {
    if (output.isOver || Date.now() > deadline) throw cannotIsolate(engine, logTail(log));
    await sleep(POLL_MS, undefined, { signal });
  }
}

function helperOptions(engine: Engine, image: string): Dockerode.ContainerCreateOptions {
  const uplink = uplinkOf(engine);
  return {
    Image: image,
    Cmd: helperCommand(uplink, engine.network.endpoints),
    // Build tools listen on their own name's address, and the host's is not in their network.
    Hostname: uplink === 'bridge' ? undefined : 'localhost',
    HostConfig: {
      ...PRIVILEGES[uplink],
      NetworkMode: outerNetwork(engine),
      CapDrop: ['ALL'],
      // The script must be the first process, whatever the engine's default is.
      Init: false,
      // A relay starts two processes for each connection.
      PidsLimit: 4096,
      Memory: MEMORY_BYTES,
      MemorySwap: MEMORY_BYTES,
      LogConfig: { Type: 'none', Config: {} },
    },
  };
}

function logTail(log: LogBuffer): string {
  return oneLine(lastLines(log.text().split(READY).at(-1) ?? '', 4));
}

function cannotIsolate(engine: Engine, cause: string): Fault {
  const advice = `Set DOCKER_HOST to an engine that ${NEEDS[uplinkOf(engine)]}.`;
  return new Fault(
    'docker-error',
    `a build cannot be isolated from its host, so it was not run. ${advice} ${oneLine(cause)}`,
  );
}
