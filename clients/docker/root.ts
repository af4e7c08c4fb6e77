import { Config } from '../../core/domain/collections/config.ts';
import { rootLayers, type Layer } from '../../core/image/layers.ts';
import { ensureLayer, type LayerBuild } from './build.ts';
import type { Engine } from './engine.ts';

/** Builds the image that every task starts from, unless it is there. */
export async function ensureRoot(engine: Engine, signal: AbortSignal): Promise<LayerBuild & { tag: string }> {
  const [root] = rootLayers(engine.baseImage) as [Layer];
  const options = { limits: Config.parse({}).environment, signal };
  return { ...(await ensureLayer(engine, root, () => Promise.resolve([]), options)), tag: root.tag };
}

/** A new engine can build the root during the harvest. If that fails, the first candidate tries again and says why. */
export async function whileRootBuilds<T>(engine: Engine | undefined, work: Promise<T>): Promise<T> {
  const over = new AbortController();
  const building = engine && ensureRoot(engine, over.signal).catch(() => undefined);
  try {
    return await work;
  } finally {
    over.abort();
    await building;
  }
}
