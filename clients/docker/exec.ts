import type { Duplex } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type Dockerode from 'dockerode';
import { WORKDIR } from '../../core/image/recipe.ts';
import { archiveOf } from '../sandbox/archive.ts';
import type { Container, Limits, Streams } from '../sandbox/sandbox.ts';
import { containerOptions, hostsFile } from './container.ts';
import { dockerCall, type Engine } from './engine.ts';
import { withKernelSettings } from './kernel-settings.ts';
import { createOwned } from './owners.ts';

/** As the first process, it reaps orphans, and no command in the container can kill it. */
const STAY_UP = ['bash', '-pc', "trap '' HUP INT TERM; while :; do sleep infinity & wait; done"];

export function openContainer(engine: Engine, image: string, limits: Limits): Promise<Container> {
  return dockerCall(undefined, async () => {
    const owned = await withKernelSettings(engine, () => startIdle(engine, image, limits));
    const { container } = owned;
    return {
      exec: (command, streams, signal) => dockerCall(signal, () => exec(container, command, streams, signal)),
      copyIn: (files) =>
        dockerCall(undefined, async () => {
          await container.putArchive(archiveOf(files), { path: '/' });
        }),
      remove: () => dockerCall(undefined, () => owned.remove()),
    };
  });
}

async function startIdle(engine: Engine, image: string, limits: Limits) {
  const { HostConfig, ...options } = containerOptions(engine, { image, command: STAY_UP, network: 'none', limits });
  const owned = await createOwned(engine, {
    ...options,
    WorkingDir: WORKDIR,
    HostConfig: { ...HostConfig, Init: false },
  });
  try {
    await owned.container.putArchive(archiveOf([hostsFile()]), { path: '/' });
    await owned.container.start();
    return owned;
  } catch (error) {
    await owned.remove();
    throw error;
  }
}

async function exec(
  container: Dockerode.Container,
  command: string[],
  { stdin, stdout, stderr, terminal }: Streams,
  signal?: AbortSignal,
) {
  const Tty = terminal !== undefined;
  const attached = { AttachStdin: stdin !== undefined, AttachStdout: true, AttachStderr: true };
  const process = await container.exec({ Cmd: command, Tty, ...attached });
  const stream: Duplex = await process.start({ hijack: true, stdin: attached.AttachStdin, Tty });
  // It fails only if the command has already ended.
  const resize = () =>
    void process.resize({ h: terminal?.rows ?? 0, w: terminal?.columns ?? 0 }).catch(() => undefined);
  try {
    if (terminal) stream.pipe(stdout, { end: false });
    else (container.modem as Dockerode['modem']).demuxStream(stream, stdout, stderr);
    terminal?.on('resize', resize).emit('resize');
    stdin?.pipe(stream);
    await finished(stream, { writable: false, signal });
  } finally {
    terminal?.off('resize', resize);
    stdin?.unpipe(stream);
    stream.destroy();
  }
  // Docker may close the streams a moment before it records the exit.
  for (;;) {
    const { Running, ExitCode } = await process.inspect();
    if (!Running) return ExitCode ?? 1;
    await sleep(20, undefined, { signal });
  }
}
