import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Config } from '../../core/domain/collections/config.ts';
import { Fault } from '../../core/domain/errors.ts';
import { BUILD_SCRIPT, planBuild } from '../../core/image/build-script.ts';
import { isFull } from '../../core/image/disk-budget.ts';
import { dockerfileLine } from '../../core/image/dockerfile.ts';
import { IMAGE_LABEL, MICROMAMBA, type Layer } from '../../core/image/layers.ts';
import { DISK_FULL, diskFull } from '../faults.ts';
import type { ArchiveFile } from '../sandbox/archive.ts';
import type { BuildOptions, LayerBuild, Limits } from '../sandbox/sandbox.ts';
import { runContainer } from './container.ts';
import { measureDisk } from './disk.ts';
import { cacheVolume } from './cache-volume.ts';
import { dockerCall, type Engine } from './engine.ts';
import { PARENT_LABEL } from './images.ts';

const MAX_OUTPUT_MB = 1024;
const DISK_CHECK_MS = 60_000;

/** These see only manifests, so no source or test can reach the cache. */
const WITH_CACHE: readonly Layer['name'][] = ['dependencies', 'compiled'];

const Parent = z.object({
  Id: z.string(),
  // An imported image has null.
  Config: z.object({
    Env: z
      .array(z.string())
      .nullish()
      .transform((env) => env ?? []),
    WorkingDir: z.string().default(''),
  }),
});

/** Runs the layer in a container and commits that, as `docker build` could apply neither the limits nor the isolation. */
export async function buildLayer(
  engine: Engine,
  layer: Layer,
  copied: ArchiveFile[],
  options: BuildOptions,
): Promise<LayerBuild> {
  const needsMicromamba = layer.instructions.some(({ kind }) => kind === 'micromamba');
  const files = needsMicromamba ? [...copied, await micromambaOf(engine, options)] : copied;
  return abortIfDiskFills(engine, options.signal, (signal) =>
    runAndCommit(engine, layer, files, { ...options, signal }),
  );
}

function containerLimits(limits: Config['environment']): Limits {
  return { ...limits, timeoutSeconds: limits.buildTimeoutSeconds, maxOutputMb: MAX_OUTPUT_MB };
}

async function micromambaOf(engine: Engine, { limits, signal }: BuildOptions): Promise<ArchiveFile> {
  const copy = '/tmp/micromamba';
  const { outputs } = await runContainer(
    engine,
    {
      image: engine.baseImage,
      command: ['bash', '-c', `cp "$(command -v micromamba)" ${copy}`],
      outputs: { [copy]: Infinity },
      network: 'none',
      limits: containerLimits(limits),
    },
    signal,
  );
  const content = outputs.get(copy);
  if (!content) throw new Fault('docker-error', 'the base image has no micromamba. Check TASKMILL_BASE_IMAGE.');
  return { path: MICROMAMBA, content };
}

async function runAndCommit(
  engine: Engine,
  { name: kind, tag: name, parent: parentName, instructions, isOffline }: Layer,
  files: ArchiveFile[],
  { limits, signal, repositoryId, watch }: BuildOptions,
): Promise<LayerBuild> {
  const parent = Parent.parse(await dockerCall(signal, () => engine.docker.getImage(parentName).inspect()));
  const { script, config } = planBuild(instructions, parent.Config);
  const [repo, tag] = name.split(':');
  const { exitCode, limit, log } = await runContainer(
    engine,
    {
      image: parent.Id,
      // Privileged mode keeps a recipe's BASH_ENV and the like from acting on the script.
      command: ['/bin/bash', '-p', BUILD_SCRIPT],
      files: [...files, { path: BUILD_SCRIPT, content: Buffer.from(script) }],
      network: isOffline ? 'offline-build' : 'build',
      cache: WITH_CACHE.includes(kind) && repositoryId !== undefined ? cacheVolume(repositoryId) : undefined,
      limits: containerLimits(limits),
      watch,
      onSuccess: (container) =>
        container.commit({
          _query: { container: container.id, repo, tag, comment: instructions.map(dockerfileLine).join('\n') },
          _body: { ...config, Cmd: ['bash'], Labels: { [IMAGE_LABEL]: 'true', [PARENT_LABEL]: parent.Id } },
          abortSignal: signal,
        }),
    },
    signal,
  );
  if (exitCode === 0 && !limit) return { outcome: 'built', log };
  if (DISK_FULL.test(log) || isFull(await measureDisk(engine, signal))) throw diskFull();
  const why = limit ? `The build was stopped: ${limit}.` : `The step failed with exit code ${exitCode}.`;
  return { outcome: limit ?? 'failed', log: `${log}${why}\n` };
}

/** On a full disk apt does not fail, but waits for ever. */
async function abortIfDiskFills<T>(engine: Engine, given: AbortSignal, work: (signal: AbortSignal) => Promise<T>) {
  const stop = new AbortController();
  const signal = AbortSignal.any([given, stop.signal]);
  const watching = (async () => {
    do await sleep(DISK_CHECK_MS, undefined, { signal });
    while (!isFull(await measureDisk(engine, signal)));
    throw diskFull();
  })().catch((error: unknown) => stop.abort(error));
  try {
    return await work(signal);
  } finally {
    stop.abort();
    await watching;
  }
}
