import type { ArchiveFile } from '../../../clients/sandbox/archive.ts';
import { builderOf, ensureLayer } from '../../../clients/sandbox/layers.ts';
import type { Image, LayerBuild } from '../../../clients/sandbox/sandbox.ts';
import { Fault, SetupError } from '../../../core/domain/errors.ts';
import { layersOf, rootLayers, type Layer } from '../../../core/image/layers.ts';
import type { Recipe } from '../../../core/image/recipe.ts';
import { lastLines, oneLine } from '../../../core/util/text.ts';
import type { TaskEnvironment } from '../../../prisma/store/candidates.ts';
import { recordImageUse } from '../../../prisma/store/images.ts';
import type { ContainerContext } from '../../context.ts';
import { contextOf } from './build-context.ts';
import { storeLockfiles } from './lockfiles.ts';

export interface TaskImage extends Image {
  tag: string;
}

export interface FailedLayer extends LayerBuild {
  layer: Layer;
}

type BuildContext = Pick<ContainerContext, 'db' | 'sandbox' | 'config' | 'signal' | 'withoutSlot' | 'live'> &
  Partial<Pick<ContainerContext, 'repository'>>;
type BuildResult = { log: string } & ({ image: TaskImage } | { failed: FailedLayer });

export function taskLayers({ change, sandbox }: ContainerContext, recipe: Recipe): Layer[] {
  return layersOf(recipe, change.baseCommit, sandbox.baseImage);
}

export async function buildTaskImage(ctx: ContainerContext, recipe: Recipe): Promise<BuildResult> {
  const { image } = recipe.toolchain;
  if (image && !(await ctx.sandbox.findImage(image))) await ctx.sandbox.pullImage(image);
  const layers = taskLayers(ctx, recipe);
  const built = await buildLayers(ctx, layers, ({ name }) => contextOf(ctx, recipe, name));
  if ('image' in built) await storeLockfiles(ctx, recipe, layers);
  return built;
}

/** Builds whichever of the layers are missing. */
export async function buildLayers(
  { db, sandbox, config, signal, withoutSlot, repository, live }: BuildContext,
  layers: readonly Layer[],
  context: (layer: Layer) => Promise<ArchiveFile[]> = () => Promise.resolve([]),
): Promise<BuildResult> {
  const options = { limits: config.environment, signal, whileWaiting: withoutSlot, repositoryId: repository?.id };
  let log = '';
  let tag = '';
  for (const layer of layers) {
    tag = layer.tag;
    // The use is recorded before the build, so that the layer is not evicted meanwhile, and again after a long one.
    await recordImageUse(db, sandbox.host, tag);
    const watch = live?.watch(`building the ${layer.name} layer`);
    const build = await ensureLayer(sandbox, layer, { ...options, watch, context: () => context(layer) });
    log += `== ${layer.name} layer\n${build.log}`;
    if (build.outcome !== 'built') return { log, failed: { ...build, layer } };
    await recordImageUse(db, sandbox.host, tag);
    if (layer.name === 'task') await sandbox.builder?.claim(tag);
  }
  const image = await sandbox.findImage(tag);
  if (!image) throw new Fault('docker-error', `the image ${tag} was removed as soon as it was built`);
  return { log, image: { tag, ...image } };
}

/** The image that all others are built on. Nothing of a repository is in it, so a failure is the registries'. */
export async function rootImage(ctx: BuildContext): Promise<TaskImage> {
  const root = await buildLayers(ctx, rootLayers(ctx.sandbox.baseImage));
  if ('failed' in root) throw new Fault('registry-error', `the root image: ${oneLine(lastLines(root.log, 5))}`);
  return root.image;
}

/** The image of a recipe that has worked, built again if this host does not have it. */
export async function provenImage(ctx: ContainerContext, environment: TaskEnvironment): Promise<TaskImage> {
  const { recipe, image: tag, architecture } = environment;
  if (architecture !== ctx.sandbox.architecture) {
    throw new SetupError(
      'docker-error',
      `${ctx.candidate.publicId} needs a Docker engine for ${architecture}. Set DOCKER_HOST to one.`,
    );
  }
  await recordImageUse(ctx.db, ctx.sandbox.host, tag);
  const found = await ctx.sandbox.findImage(tag);
  if (found) {
    await ctx.sandbox.builder?.claim(tag);
    return { tag, ...found };
  }
  const built = await buildTaskImage(ctx, recipe);
  if ('failed' in built) {
    throw new Fault('registry-error', `a recipe that worked no longer builds: ${oneLine(lastLines(built.log, 5))}`);
  }
  // On a host with another base image the same recipe gets another tag, and exports name the original one.
  const builder = builderOf(ctx.sandbox, `tag ${tag}`);
  await builder.tag(built.image.id, tag);
  await builder.claim(tag);
  return { ...built.image, tag };
}
