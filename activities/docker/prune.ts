import type Dockerode from 'dockerode';
import { z } from 'zod';
import { IMAGE_LABEL } from '../../core/dockerfile.ts';
import { removeAbandonedContainers } from './container.ts';
import { dockerCall, isNotFound, type Engine } from './engine.ts';

export interface Pruned {
  images: string[];
  freedBytes: number;
}

/** Those that are built on another come first. The base is small, and may have been hard to get. */
const REMOVABLE = ['task', 'dependencies', 'toolchain', 'package-index', 'root'].map((name) => `taskmill/${name}:`);
const CONFLICT = 409;

/** Removes our images but for `kept` and those under them, and what killed workers and failed builds left. */
export async function pruneImages(
  engine: Pick<Engine, 'docker'>,
  kept: ReadonlySet<string>,
  dryRun: boolean,
): Promise<Pruned> {
  const { docker } = engine;
  if (!dryRun) await removeAbandonedContainers(engine);
  return dockerCall(undefined, async () => {
    const all = new Map((await docker.listImages({ all: true })).map((image) => [image.Id, image]));
    const tagsOf = ({ RepoTags }: Dockerode.ImageInfo) => (RepoTags ?? []).filter((tag) => tag !== '<none>:<none>');
    const inUse = new Set((await docker.listContainers({ all: true })).map(({ ImageID }) => ImageID));
    const needed = new Set<string>();
    for (const image of all.values()) {
      if (!inUse.has(image.Id) && !tagsOf(image).some((tag) => kept.has(tag))) continue;
      for (let id = image.Id; id && !needed.has(id); id = all.get(id)?.ParentId ?? '') needed.add(id);
    }
    const unneeded = [...all.values()].filter(({ Id }) => !needed.has(Id)).flatMap(tagsOf);
    const images = REMOVABLE.flatMap((prefix) => unneeded.filter((tag) => tag.startsWith(prefix)).sort());
    if (dryRun) return { images, freedBytes: 0 };

    const before = await bytesOfImages(docker);
    // A failed build leaves its finished steps with no name, and they hold on to the layers under them.
    await docker.pruneImages({ filters: { dangling: ['true'], label: [IMAGE_LABEL] } });
    const removed: string[] = [];
    for (const tag of images) if (await remove(docker, tag)) removed.push(tag);
    return { images: removed, freedBytes: Math.max(0, before - (await bytesOfImages(docker))) };
  });
}

async function bytesOfImages(docker: Dockerode): Promise<number> {
  return z.object({ LayersSize: z.number() }).parse(await docker.df()).LayersSize;
}

/** False if somebody has begun to use it, or has removed it first. */
async function remove(docker: Dockerode, tag: string): Promise<boolean> {
  try {
    await docker.getImage(tag).remove();
    return true;
  } catch (error) {
    if (isNotFound(error) || (error as { statusCode?: number }).statusCode === CONFLICT) return false;
    throw error;
  }
}
