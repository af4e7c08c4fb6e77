import { ensureLayer, type LayerBuild } from '../../../clients/docker/build.ts';
import { findImage, tagImage } from '../../../clients/docker/engine.ts';
import { markImage } from '../../../clients/docker/images.ts';
import type { ArchiveFile } from '../../../clients/sandbox/archive.ts';
import { Fault, messageOf, SetupError } from '../../../core/domain/errors.ts';
import { layersOf, type Layer } from '../../../core/image/layers.ts';
import type { Recipe } from '../../../core/image/recipe.ts';
import { lastLines, oneLine } from '../../../core/util/text.ts';
import { pullImage } from '../../../infra/base-image.ts';
import type { TaskEnvironment } from '../../../prisma/store/candidates.ts';
import { recordImageUse } from '../../../prisma/store/images.ts';
import type { ContainerContext } from '../../context.ts';
import { contextOf } from './build-context.ts';
import { storeLockfiles } from './lockfiles.ts';

export interface TaskImage {
  tag: string;
  id: string;
  architecture: string;
}

export interface FailedLayer extends LayerBuild {
  layer: Layer;
}

type Builder = Pick<ContainerContext, 'db' | 'engine' | 'config' | 'signal' | 'withoutSlot'> &
  Partial<Pick<ContainerContext, 'repository'>>;
type Built = { log: string } & ({ image: TaskImage } | { failed: FailedLayer });

export function taskLayers({ change, engine }: ContainerContext, recipe: Recipe): Layer[] {
  return layersOf(recipe, change.baseCommit, engine.baseImage);
}

export async function buildTaskImage(ctx: ContainerContext, recipe: Recipe): Promise<Built> {
  const { image } = recipe.toolchain;
  if (image && !(await findImage(ctx.engine, image))) {
    await pullImage(ctx.engine.docker, image).catch((error: unknown) => {
      throw new Fault(
        'registry-error',
        `${image} could not be pulled (${oneLine(messageOf(error))}). Pull or load it.`,
      );
    });
  }
  const layers = taskLayers(ctx, recipe);
  const built = await buildLayers(ctx, layers, ({ name }) => contextOf(ctx, recipe, name));
  if ('image' in built) await storeLockfiles(ctx, recipe, layers);
  return built;
}

/** Builds whichever of the layers are missing. */
export async function buildLayers(
  { db, engine, config, signal, withoutSlot, repository }: Builder,
  layers: readonly Layer[],
  context: (layer: Layer) => Promise<ArchiveFile[]> = () => Promise.resolve([]),
): Promise<Built> {
  const options = { limits: config.environment, signal, withoutSlot, repositoryId: repository?.id };
  let log = '';
  let tag = '';
  for (const layer of layers) {
    tag = layer.tag;
    // Before, so that it is not evicted on the way, and after, as a build may outlast that.
    await recordImageUse(db, engine.host, tag);
    const build = await ensureLayer(engine, layer, () => context(layer), options);
    log += `== ${layer.name} layer\n${build.log}`;
    if (build.outcome !== 'built') return { log, failed: { ...build, layer } };
    await recordImageUse(db, engine.host, tag);
    if (layer.name === 'task') await markImage(engine, tag);
  }
  const image = await findImage(engine, tag);
  if (!image) throw new Fault('docker-error', `the image ${tag} was removed as soon as it was built`);
  return { log, image: { tag, ...image } };
}

/** The image of a recipe that has worked, built again if this host does not have it. */
export async function provenImage(ctx: ContainerContext, environment: TaskEnvironment): Promise<TaskImage> {
  const { recipe, image: tag, architecture } = environment;
  if (architecture !== ctx.engine.architecture) {
    throw new SetupError(
      'docker-error',
      `${ctx.candidate.publicId} needs a Docker engine for ${architecture}. Set DOCKER_HOST to one.`,
    );
  }
  await recordImageUse(ctx.db, ctx.engine.host, tag);
  const found = await findImage(ctx.engine, tag);
  if (found) {
    await markImage(ctx.engine, tag);
    return { tag, ...found };
  }
  const built = await buildTaskImage(ctx, recipe);
  if ('failed' in built) {
    throw new Fault('registry-error', `a recipe that worked no longer builds: ${oneLine(lastLines(built.log, 5))}`);
  }
  // Another host's base image gives the same recipe another tag, and exports name the first.
  await tagImage(ctx.engine, built.image.id, tag);
  await markImage(ctx.engine, tag);
  return { ...built.image, tag };
}
