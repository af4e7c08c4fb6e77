import { createInterface } from 'node:readline';
import { z } from 'zod';
import type { Layer } from '../../core/dockerfile.ts';
import { Fault } from '../../core/errors.ts';
import { archiveOf, type ArchiveFile } from './archive.ts';
import { dockerCall, findImage, type Engine } from './engine.ts';
import { LogBuffer } from './log-buffer.ts';

export interface LayerBuild {
  outcome: 'built' | 'failed' | 'timeout';
  log: string;
}

const BuildEvent = z.object({
  stream: z.string().optional(),
  errorDetail: z.object({ code: z.number().optional(), message: z.string() }).optional(),
});

const underWay = new Map<string, { build: Promise<LayerBuild>; signal: AbortSignal }>();

/** Builds a layer unless it is there. Callers in this process that want the same layer share one build. */
export async function ensureLayer(
  engine: Engine,
  layer: Layer,
  context: () => Promise<ArchiveFile[]>,
  options: { timeoutSeconds: number; signal: AbortSignal },
): Promise<LayerBuild> {
  const shared = underWay.get(layer.tag);
  if (shared) {
    return shared.build.catch((error: unknown) => {
      // Its starter was cancelled, which is no reason for this caller to stop.
      if (shared.signal.aborted && !options.signal.aborted) return ensureLayer(engine, layer, context, options);
      throw error;
    });
  }
  const build = (async (): Promise<LayerBuild> => {
    if (await findImage(engine, layer.tag)) return { outcome: 'built', log: `${layer.tag} was built before.\n` };
    const files = [{ path: 'Dockerfile', content: Buffer.from(layer.dockerfile) }, ...(await context())];
    return buildImage(engine, layer.tag, files, options);
  })().finally(() => underWay.delete(layer.tag));
  underWay.set(layer.tag, { build, signal: options.signal });
  return build;
}

function buildImage(
  engine: Engine,
  tag: string,
  files: ArchiveFile[],
  { timeoutSeconds, signal }: { timeoutSeconds: number; signal: AbortSignal },
): Promise<LayerBuild> {
  const log = new LogBuffer();
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  return dockerCall(signal, async () => {
    try {
      const events = await engine.docker.buildImage(archiveOf(files), {
        t: tag,
        forcerm: true,
        networkmode: engine.buildNetwork,
        buildargs: engine.proxyVariables,
        abortSignal: AbortSignal.any([signal, timeout]),
      });
      // A failed build still answers 200. Its error is an event, with a code only if a step's command failed.
      for await (const line of createInterface({ input: events })) {
        const { stream, errorDetail } = BuildEvent.parse(JSON.parse(line));
        if (stream) log.write(stream);
        if (!errorDetail) continue;
        if (!errorDetail.code) throw new Error(errorDetail.message);
        log.write(`The step failed with exit code ${errorDetail.code}.\n`);
        return { outcome: 'failed', log: log.text() };
      }
      if (!(await findImage(engine, tag)))
        throw new Fault('docker-error', 'Docker ended a build with no image and no error');
      return { outcome: 'built', log: log.text() };
    } catch (error) {
      if (!timeout.aborted) throw error;
      return { outcome: 'timeout', log: `${log.text()}\nThe build was stopped after ${timeoutSeconds} s.\n` };
    }
  });
}
