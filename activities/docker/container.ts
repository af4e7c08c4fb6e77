import { hostname } from 'node:os';
import { finished } from 'node:stream/promises';
import type Dockerode from 'dockerode';
import { archiveOf, readOnlyFile, type ArchiveFile } from './archive.ts';
import { dockerCall, isNotFound, type Engine } from './engine.ts';
import { LogBuffer } from './log-buffer.ts';

export interface ContainerJob {
  image: string;
  command: string[];
  /** Copied in before it starts, by absolute path. */
  files?: ArchiveFile[];
  /** Copied out when it has ended. */
  outputPath?: string;
  /** `build` is for checking what a build would reach, and never for a repository's code. */
  network: 'none' | 'build';
  limits: { timeoutSeconds: number; memoryMb: number; maxProcesses: number };
}

export interface ContainerResult {
  exitCode: number;
  timedOut: boolean;
  outOfMemory: boolean;
  log: string;
  output: Buffer | undefined;
}

const OWNER_LABEL = 'taskmill.owner';
const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;

/** What a test suite running as root commonly needs. */
const CAPABILITIES = ['CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'FSETID', 'KILL', 'NET_BIND_SERVICE', 'SETGID', 'SETUID'];

/** Runs a command in a fresh container, which is removed however it ends. */
export function runContainer(engine: Engine, job: ContainerJob, signal: AbortSignal): Promise<ContainerResult> {
  return dockerCall(signal, async () => {
    const container = await engine.docker.createContainer(containerOptions(engine, job));
    try {
      if (job.files) await container.putArchive(archiveOf(job.files), { path: '/' });
      const log = new LogBuffer();
      const output = await container.attach({ stream: true, stdout: true, stderr: true });
      const drained = finished(output, { writable: false }).catch(() => undefined);
      engine.docker.modem.demuxStream(output, log, log);
      await container.start();

      const timeout = AbortSignal.timeout(job.limits.timeoutSeconds * 1000);
      await container.wait({ abortSignal: AbortSignal.any([signal, timeout]) }).catch(async (error: unknown) => {
        if (!timeout.aborted) throw error;
        await container.stop({ t: 0 });
      });
      await drained;
      const { State } = await container.inspect();
      return {
        exitCode: State.ExitCode,
        timedOut: timeout.aborted,
        outOfMemory: State.OOMKilled,
        log: log.text(),
        output: job.outputPath ? await copyOut(container, job.outputPath) : undefined,
      };
    } finally {
      await container.remove({ force: true });
    }
  });
}

export function containerOptions(engine: Engine, { image, command, network, limits }: ContainerJob) {
  const memory = limits.memoryMb * 1024 * 1024;
  const isOffline = network === 'none';
  return {
    Image: image,
    Cmd: command,
    // With no network, only this name resolves, and servers in tests often look their own name up.
    Hostname: isOffline ? 'localhost' : undefined,
    Env: isOffline ? [] : Object.entries(engine.proxyVariables).map(([name, value]) => `${name}=${value}`),
    Labels: { [OWNER_LABEL]: `${hostname()}/${process.pid}` },
    HostConfig: {
      NetworkMode: isOffline ? 'none' : engine.buildNetwork,
      Init: true,
      Memory: memory,
      MemorySwap: memory,
      PidsLimit: limits.maxProcesses,
      CapDrop: ['ALL'],
      CapAdd: CAPABILITIES,
      SecurityOpt: ['no-new-privileges'],
      LogConfig: { Type: 'none', Config: {} },
    },
  } satisfies Dockerode.ContainerCreateOptions;
}

async function copyOut(container: Dockerode.Container, path: string): Promise<Buffer | undefined> {
  try {
    return await readOnlyFile(await container.getArchive({ path }), MAX_OUTPUT_BYTES);
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
}

/** Removes the containers of this host's workers that were killed before they could. */
export function removeAbandonedContainers({ docker }: Pick<Engine, 'docker'>): Promise<void> {
  return dockerCall(undefined, async () => {
    for (const { Id, Labels } of await docker.listContainers({ all: true, filters: { label: [OWNER_LABEL] } })) {
      const [host, pid] = (Labels[OWNER_LABEL] ?? '').split('/');
      if (host !== hostname() || isRunning(Number(pid))) continue;
      // Another worker that is starting may get there first.
      await docker
        .getContainer(Id)
        .remove({ force: true })
        .catch(() => undefined);
    }
  });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
