import { IMAGE_LABEL, LAYER_NAMES } from '../../core/image/layers.ts';
import { sha256 } from '../../core/util/hash.ts';
import { unique, withoutCredentials } from '../../core/util/text.ts';
import type { Settings } from '../../infra/settings.ts';
import type { StoredImage } from '../sandbox/sandbox.ts';
import { dockerCall, isNotFound, tagImage, type Engine } from './engine.ts';

/** The id of the image that a layer was built on. Not every image store keeps that. */
export const PARENT_LABEL = 'taskmill.parent';

const CONFLICT = 409;
const CLAIM_TAG = /^taskmill\/used-by-(\w+):/;

/**
 * State folders that share an engine share its images, so each claims its own with a tag. Labels cannot be added to an
 * existing image.
 */
function claimTag(owner: string, tag: string): string {
  return `taskmill/used-by-${owner}:${tag.slice(tag.indexOf(':') + 1)}`;
}

export function claimImage(engine: Engine, tag: string): Promise<void> {
  return tagImage(engine, tag, claimTag(engine.owner, tag));
}

/** Workers that share a database are one owner. */
export function ownerOf({ databaseUrl, home }: Settings): string {
  return sha256(databaseUrl ? withoutCredentials(databaseUrl) : home).slice(0, 8);
}

/** The base image is never evicted: it is small, and may have been hard to get. */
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
      const claims = (RepoTags ?? []).flatMap((tag) => CLAIM_TAG.exec(tag)?.[1] ?? []);
      const isHeld = inUse.has(id) || tags.length + claims.length !== RepoTags?.length;
      return tags.length > 0
        ? [{ id, tags, owners: unique(claims), parent, bytes: Size - (sizes.get(parent) ?? 0), isHeld }]
        : [];
    });
  });
}

/** See `ImageStore.remove`. */
export function removeImage(
  { docker }: Pick<Engine, 'docker'>,
  image: StoredImage,
  owners: string[],
): Promise<boolean> {
  const isShared = image.owners.some((owner) => !owners.includes(owner));
  const claims = owners.flatMap((owner) => image.tags.map((tag) => claimTag(owner, tag)));
  return dockerCall(undefined, async () => {
    for (const tag of isShared ? claims : [...claims, ...image.tags]) {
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
