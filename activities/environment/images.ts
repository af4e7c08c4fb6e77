import { layersOf, type Layer } from '../../core/dockerfile.ts';
import { Fault } from '../../core/errors.ts';
import type { Recipe } from '../../core/recipe.ts';
import { lastLines, oneLine } from '../../core/text.ts';
import type { TaskEnvironment } from '../../prisma/store/candidates.ts';
import type { ArchiveFile } from '../docker/archive.ts';
import { ensureLayer, type LayerBuild } from '../docker/build.ts';
import { diskFull } from '../docker/disk.ts';
import { findImage, tagImage } from '../docker/engine.ts';
import { DISK_FULL } from '../faults.ts';
import type { Workbench } from '../workbench.ts';
import { contextOf } from './build-context.ts';

export interface TaskImage {
  tag: string;
  id: string;
  architecture: string;
}

export interface FailedLayer extends LayerBuild {
  layer: Layer;
}

type Built = { log: string } & ({ image: TaskImage } | { failed: FailedLayer });

export function taskLayers({ change, engine }: Workbench, recipe: Recipe): Layer[] {
  return layersOf(recipe, change.baseCommit, engine.baseImage);
}

export function buildTaskImage(bench: Workbench, recipe: Recipe): Promise<Built> {
  return buildLayers(bench, taskLayers(bench, recipe), ({ name }) => contextOf(bench, recipe, name));
}

/** Builds whichever of the layers are missing. */
export async function buildLayers(
  { engine, config, signal }: Workbench,
  layers: readonly Layer[],
  context: (layer: Layer) => Promise<ArchiveFile[]> = () => Promise.resolve([]),
): Promise<Built> {
  const options = { timeoutSeconds: config.environment.buildTimeoutSeconds, signal };
  let [log, tag] = ['', ''];
  for (const layer of layers) {
    const build = await ensureLayer(engine, layer, () => context(layer), options);
    log += `== ${layer.name} layer\n${build.log}`;
    tag = layer.tag;
    if (build.outcome === 'built') continue;
    if (DISK_FULL.test(build.log)) throw diskFull();
    return { log, failed: { ...build, layer } };
  }
  const image = await findImage(engine, tag);
  if (!image) throw new Fault('docker-error', `the image ${tag} was removed as soon as it was built`);
  return { log, image: { tag, ...image } };
}

/** The image of a recipe that has worked, built again if this host does not have it. */
export async function provenImage(bench: Workbench, { recipe, image: tag }: TaskEnvironment): Promise<TaskImage> {
  const found = await findImage(bench.engine, tag);
  if (found) return { tag, ...found };
  const built = await buildTaskImage(bench, recipe);
  if ('failed' in built) {
    throw new Fault('registry-error', `a recipe that worked no longer builds: ${oneLine(lastLines(built.log, 5))}`);
  }
  // Another host's base image gives the same recipe another tag, and exports name the first.
  await tagImage(bench.engine, built.image.id, tag);
  return { ...built.image, tag };
}
