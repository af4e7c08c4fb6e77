import { IMAGE_LABEL, LAYER_NAMES } from '../../core/image/layers.ts';
import { sha256 } from '../../core/util/hash.ts';
import { unique, withoutCredentials } from '../../core/util/text.ts';
import type { Settings } from '../../infra/settings.ts';
import type { StoredImage } from '../sandbox/sandbox.ts';
import { dockerCall, isNotFound, tagImage, type Engine } from './engine.ts';

/** The id of the image that a layer was built on. Not every image store keeps that. */
export const PARENT_LABEL = 'taskmill.parent';

const CONFLICT = 409;
const MARK = /^taskmill\/used-by-(\w+):/;

/** State folders that share an engine share its images, so each marks those that it uses with a tag. A label cannot be added later. */
function markOf(owner: string, tag: string): string {
  return `taskmill/used-by-${owner}:${tag.slice(tag.indexOf(':') + 1)}`;
}

export function claimImage(engine: Engine, tag: string): Promise<void> {
  return tagImage(engine, tag, markOf(engine.owner, tag));
}

/** Workers that share a database are one owner. */
export function ownerOf({ databaseUrl, home }: Settings): string {
  return sha256(databaseUrl ? withoutCredentials(databaseUrl) : home).slice(0, 8);
}

/** The base image is not among them: it is small, and may have been hard to get. */
function isLayerTag(tag: string): boolean {
  return LAYER_NAMES.some((name) => tag.startsWith(`taskmill/${name}:`));
}

export function listOurImages({ docker }: Pick<Engine, 'docker'>): Promise<StoredImage[]> {
  return dockerCall(undefined, async () => {
    const inUse = new Set((await docker.listContainers({ all: true })).map(({ ImageID }) => ImageID));
    const sizes = new Map((await docker.listImages({ all: true })).map(({ Id, Size }) => [Id, Size]));
    const labelled = await docker.listImages({ filters: { label: [IMAGE_LABEL] } });
    return labelled.flatMap(({ Id: id, RepoTags, Labels, ParentId, Size }) => {
      const tags = (RepoTags ?? []).filter(isLayerTag);
      const parent = Labels[PARENT_LABEL] ?? ParentId;
      const marks = (RepoTags ?? []).flatMap((tag) => MARK.exec(tag)?.[1] ?? []);
      const isHeld = inUse.has(id) || tags.length + marks.length !== RepoTags?.length;
      return tags.length > 0
        ? [{ id, tags, owners: unique(marks), parent, bytes: Size - (sizes.get(parent) ?? 0), isHeld }]
        : [];
    });
  });
}

/** Takes these owners' marks off, and removes the image unless another owner or a container has it. Says whether it did. */
export function removeImage({ docker }: Pick<Engine, 'docker'>, image: StoredImage, owners: string[]): Promise<boolean> {
  const isShared = image.owners.some((owner) => !owners.includes(owner));
  const marks = owners.flatMap((owner) => image.tags.map((tag) => markOf(owner, tag)));
  return dockerCall(undefined, async () => {
    for (const tag of isShared ? marks : [...marks, ...image.tags]) {
      try {
        await docker.getImage(tag).remove();
      } catch (error) {
        if ((error as { statusCode?: number }).statusCode === CONFLICT) return false;
        if (!isNotFound(error)) throw error;
      }
    }
    return !isShared;
  });
}
