import { Fault } from '../../core/errors.ts';
import { CLOCK_LIBRARY_PATH, clockLayers } from '../../core/layers.ts';
import { lastLines, oneLine } from '../../core/text.ts';
import { runContainer } from '../docker/container.ts';
import { buildLayers } from '../environment/images.ts';
import type { Workbench } from '../workbench.ts';

const MAX_BYTES = 2 ** 20;

const byEngine = new Map<string, Buffer>();

/** Debian's libfaketime for this engine's processors. */
export async function clockLibrary(bench: Workbench): Promise<Buffer> {
  const { engine, config, signal } = bench;
  const known = byEngine.get(engine.host);
  if (known) return known;

  const built = await buildLayers(bench, clockLayers(engine.baseImage));
  if ('failed' in built)
    throw new Fault('registry-error', `libfaketime could not be had: ${oneLine(lastLines(built.log, 6))}`);
  const job = { image: built.image.id, command: ['true'], outputs: { [CLOCK_LIBRARY_PATH]: MAX_BYTES } };
  const { outputs } = await runContainer(engine, { ...job, network: 'none', limits: config.tests }, signal);
  const library = outputs.get(CLOCK_LIBRARY_PATH);
  if (!library) throw new Fault('docker-error', 'libfaketime could not be copied out of its image');
  byEngine.set(engine.host, library);
  return library;
}
