import { IMAGE_LABEL, LAYER_NAMES } from '../../core/layers.ts';
import { dockerCall, isNotFound, type Engine } from './engine.ts';

/** The id of the image that a layer was built on. Not every image store keeps that. */
export const PARENT_LABEL = 'taskmill.parent';

export interface OurImage {
  id: string;
  tags: string[];
  parent: string | undefined;
  /** Beyond those of its parent. */
  bytes: number;
  /** A container uses it, or somebody has given it a name of their own. */
  isHeld: boolean;
}

const CONFLICT = 409;

/** The base image is not among them: it is small, and may have been hard to get. */
function isLayerTag(tag: string): boolean {
  return LAYER_NAMES.some((name) => tag.startsWith(`taskmill/${name}:`));
}

export function listOurImages({ docker }: Pick<Engine, 'docker'>): Promise<OurImage[]> {
  return dockerCall(undefined, async () => {
    const inUse = new Set((await docker.listContainers({ all: true })).map(({ ImageID }) => ImageID));
    const sizes = new Map((await docker.listImages({ all: true })).map(({ Id, Size }) => [Id, Size]));
    const labelled = await docker.listImages({ filters: { label: [IMAGE_LABEL] } });
    return labelled.flatMap(({ Id: id, RepoTags, Labels, ParentId, Size }) => {
      const tags = (RepoTags ?? []).filter(isLayerTag);
      const parent = Labels[PARENT_LABEL] ?? ParentId;
      const isHeld = inUse.has(id) || tags.length !== RepoTags?.length;
      return tags.length > 0 ? [{ id, tags, parent, bytes: Size - (sizes.get(parent) ?? 0), isHeld }] : [];
    });
  });
}

/** False if somebody has begun to use it. */
export function removeImage({ docker }: Pick<Engine, 'docker'>, { tags }: OurImage): Promise<boolean> {
  return dockerCall(undefined, async () => {
    for (const tag of tags) {
      try {
        await docker.getImage(tag).remove();
      } catch (error) {
        if ((error as { statusCode?: number }).statusCode === CONFLICT) return false;
        if (!isNotFound(error)) throw error;
      }
    }
    return true;
  });
}
