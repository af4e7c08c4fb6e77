import { posix } from 'node:path';
import { Config } from '../../core/domain/collections/config.ts';
import { SetupError } from '../../core/domain/errors.ts';
import { copyIn, rootLayers, type Layer } from '../../core/image/layers.ts';
import { WORKDIR } from '../../core/image/recipe.ts';
import type { ArchiveFile } from './archive.ts';
import type { BuildOptions, ImageBuilder, LayerBuild, LogSoFar, LogWatcher, Sandbox, StoredImage } from './sandbox.ts';

interface LayerOptions extends BuildOptions {
  /** The files that the layer's COPY reads from. It is called only if the layer has to be built. */
  context?: () => Promise<ArchiveFile[]>;
  /** Wraps the wait for a build that another caller has started. */
  whileWaiting?: <T>(wait: Promise<T>) => Promise<T>;
}

const buildsInProgress = new Map<string, { build: Promise<LayerBuild>; signal: AbortSignal; read: () => LogSoFar }>();

/** `action` ends the sentence "This sandbox has no image builder, so it cannot …". */
export function builderOf({ builder }: Sandbox, action: string): ImageBuilder {
  if (builder) return builder;
  const advice = 'Do that on a host with Docker, which can push its images with "taskmill export --push".';
  throw new SetupError('docker-error', `This sandbox has no image builder, so it cannot ${action}. ${advice}`);
}

export function isTaskImage({ tags }: StoredImage): boolean {
  return tags.every((tag) => tag.startsWith('taskmill/task:'));
}

/** Gives an image with those of these that it is built on, the nearest first. */
export function lineageIn(images: readonly StoredImage[]): (image: StoredImage) => StoredImage[] {
  const byId = new Map(images.map((image) => [image.id, image]));
  const withAncestors = (image: StoredImage | undefined): StoredImage[] =>
    image ? [image, ...withAncestors(byId.get(image.parent ?? ''))] : [];
  return withAncestors;
}

/** Builds a layer unless it exists. Callers in this process that want the same layer share one build. */
export async function ensureLayer(sandbox: Sandbox, layer: Layer, options: LayerOptions): Promise<LayerBuild> {
  const builtBefore: LayerBuild = { outcome: 'built', log: `${layer.tag} was built before.\n` };
  if (await sandbox.findImage(layer.tag)) return builtBefore;
  const builder = builderOf(sandbox, `build ${layer.tag}`);
  const key = `${sandbox.host}/${layer.tag}`;
  const shared = buildsInProgress.get(key);
  if (shared) {
    options.watch?.(shared.read);
    const wait = shared.build.catch((error: unknown) => {
      // The caller that started it was cancelled, which is no reason for this one to stop.
      if (shared.signal.aborted && !options.signal.aborted) return undefined;
      throw error;
    });
    return (await (options.whileWaiting?.(wait) ?? wait)) ?? ensureLayer(sandbox, layer, options);
  }
  let readLog = (): LogSoFar => ({ text: '', lineCount: 0 });
  const read = () => readLog();
  const watch: LogWatcher = (own) => void (readLog = own);
  options.watch?.(read);
  // Another build may have ended during the first look-up, so there is a second.
  const build = sandbox
    .findImage(layer.tag)
    .then(async (found) =>
      found ? builtBefore : builder.build(layer, await copiedFiles(layer, options), { ...options, watch }),
    )
    .finally(() => buildsInProgress.delete(key));
  buildsInProgress.set(key, { build, signal: options.signal, read });
  return build;
}

/** The context's files, at the paths where the layer's COPY puts them. */
async function copiedFiles(layer: Layer, { context }: LayerOptions): Promise<ArchiveFile[]> {
  const copy = copyIn(layer);
  if (!copy || !context) return [];
  return (await context()).map(({ path, content }) => ({
    path: posix.join(WORKDIR, copy.to, posix.relative(copy.from, path)),
    content,
  }));
}

/** Builds the image that every task starts from, unless it exists. */
export async function ensureRoot(sandbox: Sandbox, signal: AbortSignal): Promise<LayerBuild & { tag: string }> {
  const [root] = rootLayers(sandbox.baseImage) as [Layer];
  return { ...(await ensureLayer(sandbox, root, { limits: Config.parse({}).environment, signal })), tag: root.tag };
}

/** A new host can build the root during the harvest. If that fails, the first candidate tries again and says why. */
export async function whileRootBuilds<T>(sandbox: Sandbox | undefined, work: Promise<T>): Promise<T> {
  const over = new AbortController();
  const building = sandbox && ensureRoot(sandbox, over.signal).catch(() => undefined);
  try {
    return await work;
  } finally {
    over.abort();
    await building;
  }
}
