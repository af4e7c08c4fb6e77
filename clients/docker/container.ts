import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type Dockerode from 'dockerode';
import { z } from 'zod';
import { CACHE_FOLDER, NETWORK_FOLDER } from '../../core/image/network/build-files.ts';
import { withoutSecrets } from '../../core/image/network/network.ts';
import { archiveOf, inFolder, readOnlyFile, type ArchiveFile } from '../sandbox/archive.ts';
import type { ContainerJob, ContainerResult, ExceededLimit, Limits } from '../sandbox/sandbox.ts';
import { dockerCall, isNotFound, untilEnded, type Engine } from './engine.ts';
import { outerNetwork, whileIsolated, type Helper } from './isolation.ts';
import { ensureHelperImage } from './isolation-image.ts';
import { LogBuffer } from '../sandbox/log-buffer.ts';
import { fileLimits, loopbackSettings, withKernelSettings } from './kernel-settings.ts';
import { createOwned } from './owners.ts';

/** A job with the options that only this folder's own builds use. */
export interface DockerJob extends Omit<ContainerJob, 'network'> {
  /**
   * `unisolated` is the engine's own network, and is only for making the image that does the isolating. `offline-build`
   * has a build's files and no network, which spares it a helper.
   */
  network: ContainerJob['network'] | 'unisolated' | 'offline-build';
  /** The volume in which a build keeps what the repository's other builds may use. */
  cache?: string;
  /** Is given the stopped container, if its command succeeded within its limits. */
  onSuccess?(container: Dockerode.Container): Promise<unknown>;
}

const Size = z.object({ SizeRw: z.number().default(0) });

const MB = 2 ** 20;
/** The root capabilities that package managers and test suites need. */
const CAPABILITIES = ['CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'FSETID', 'KILL', 'SETGID', 'SETUID'];
/** The exit codes after SIGKILL and SIGTERM. */
const KILLED = [137, 143];

/** Runs a command in a fresh container, which is removed however it ends. */
export function runContainer(engine: Engine, job: DockerJob, signal: AbortSignal): Promise<ContainerResult> {
  return dockerCall(signal, async () => {
    const run = () =>
      withKernelSettings(engine, () => (job.network === 'build' ? runIsolated : runOnce)(engine, job, signal));
    const result = await run();
    // An engine that is shutting down kills its containers, which says nothing about the code, so run it once more.
    // Code that kills its own container will do so again.
    return KILLED.includes(result.exitCode) && !result.limit ? run() : result;
  });
}

async function runIsolated(engine: Engine, job: DockerJob, signal: AbortSignal): Promise<ContainerResult> {
  const image = await ensureHelperImage(engine, (install) => runContainer(engine, install, signal));
  return whileIsolated(engine, image, signal, (helper) => runOnce(engine, job, helper.signal, helper));
}

async function runOnce(engine: Engine, job: DockerJob, signal: AbortSignal, helper?: Helper): Promise<ContainerResult> {
  signal.throwIfAborted();
  const owned = await createOwned(engine, containerOptions(engine, job, helper));
  const { container } = owned;
  const isBuild = job.network !== 'none';
  try {
    const settings = isBuild ? inFolder(NETWORK_FOLDER, engine.network.files) : [hostsFile(job.hostname)];
    await container.putArchive(archiveOf([...(job.files ?? []), ...settings]), { path: '/', abortSignal: signal });
    const log = new LogBuffer();
    const secrets = isBuild ? engine.network.secrets : [];
    job.watch?.(() => {
      const { text, lineCount } = log.soFar();
      return { text: withoutSecrets(text, secrets), lineCount };
    });
    const stream = await container.attach({ stream: true, stdout: true, stderr: true });
    const drained = finished(stream, { writable: false }).catch(() => undefined);
    engine.docker.modem.demuxStream(stream, log, log);
    await container.start();

    const exceeded = await waitWithin(container, job.limits, log, signal);
    if (exceeded) await container.stop({ t: 0 }).catch(() => untilEnded(container, signal));
    await drained;
    // A build that lost its network may even succeed, without its optional packages.
    await helper?.checkAlive();
    // Copy before inspecting. A removed container looks like one that wrote nothing, and `inspect` then throws.
    const outputs = await copyOut(container, job.outputs ?? {});
    const { ExitCode: exitCode, OOMKilled } = (await container.inspect()).State;
    // A build that succeeds despite an OOM kill is fine. A test that was killed would wrongly look like a failure.
    const limit = OOMKilled && !(isBuild && exitCode === 0) ? 'out-of-memory' : exceeded;
    if (exitCode === 0 && !limit) await job.onSuccess?.(container);
    return { exitCode, limit, outputs, log: withoutSecrets(log.text(), secrets) };
  } finally {
    await owned.remove();
  }
}

/** Waits until the container exits, or exceeds a limit that the kernel does not enforce. Returns that limit. */
async function waitWithin(container: Dockerode.Container, limits: Limits, log: LogBuffer, given: AbortSignal) {
  const over = new AbortController();
  const signal = AbortSignal.any([given, over.signal]);

  async function watchSizes(): Promise<ExceededLimit> {
    for (let pause = 1000; ;) {
      await sleep(pause, undefined, { signal });
      if (log.totalBytes > limits.maxOutputMb * MB) return 'output-limit';
      const began = Date.now();
      const options = { size: true, abortSignal: signal };
      // The containerd store fails to measure a container whose files come and go. An engine that is lost shows elsewhere.
      const { SizeRw } = Size.parse(await container.inspect(options).catch(() => ({})));
      if (SizeRw > limits.maxDiskMb * MB) return 'disk-limit';
      // The engine walks every new file to answer, so the slower it answers, the less often it is asked.
      pause = Math.max(Math.min(2 * pause, 10_000), 30 * (Date.now() - began));
    }
  }

  try {
    return await Promise.race([
      untilEnded(container, signal).then(() => undefined),
      sleep(limits.timeoutSeconds * 1000, 'timeout' as const, { signal }),
      watchSizes(),
    ]);
  } finally {
    over.abort();
  }
}

/** What Docker gives a container with no network. Servers in tests often resolve their own host name too. */
export function hostsFile(hostname?: string): ArchiveFile {
  const lines = ['127.0.0.1\tlocalhost', '::1\tlocalhost ip6-localhost ip6-loopback'];
  if (hostname) lines.push(`127.0.0.1\t${hostname}`);
  return { path: 'etc/hosts', content: Buffer.from(`${lines.join('\n')}\n`) };
}

export function containerOptions(
  engine: Engine,
  { image, command, network, hostname, cache, limits }: DockerJob,
  helper?: Helper,
) {
  const kept = cache ? [{ Type: 'volume', Source: cache, Target: CACHE_FOLDER } as const] : [];
  const isOffline = network === 'none';
  return {
    Image: image,
    Cmd: command,
    Hostname: isOffline ? (hostname ?? 'localhost') : undefined,
    // The container still gets a loopback of its own, and starts in half the time. The engine then writes no /etc/hosts.
    NetworkDisabled: isOffline || network === 'offline-build',
    HostConfig: {
      NetworkMode: network === 'unisolated' ? outerNetwork(engine) : (helper?.networkMode ?? 'none'),
      Mounts: isOffline ? [] : [{ Type: 'volume', Source: '', Target: NETWORK_FOLDER }, ...kept],
      Sysctls: isOffline ? loopbackSettings(engine) : undefined,
      Ulimits: fileLimits(engine),
      Init: true,
      Memory: limits.memoryMb * MB,
      MemorySwap: limits.memoryMb * MB,
      PidsLimit: limits.maxProcesses,
      CapDrop: ['ALL'],
      CapAdd: isOffline ? [...CAPABILITIES, 'NET_BIND_SERVICE'] : CAPABILITIES,
      SecurityOpt: ['no-new-privileges'],
      LogConfig: { Type: 'none', Config: {} },
    },
  } satisfies Dockerode.ContainerCreateOptions;
}

async function copyOut(container: Dockerode.Container, wanted: Record<string, number>): Promise<Map<string, Buffer>> {
  const outputs = new Map<string, Buffer>();
  for (const [path, maxBytes] of Object.entries(wanted)) {
    try {
      const content = await readOnlyFile(await container.getArchive({ path }), maxBytes);
      if (content) outputs.set(path, content);
    } catch (error) {
      if (!isNotFound(error)) throw error;
    }
  }
  return outputs;
}
