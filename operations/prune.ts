import { listClones, removeClone } from '../clients/git/clones.ts';
import { isTaskImage } from '../clients/sandbox/layers.ts';
import type { ImageStore, StoredImage } from '../clients/sandbox/sandbox.ts';
import { IN_USE_MS } from '../core/image/disk-budget.ts';

export interface Pruned {
  images: string[];
  /** Their folders. */
  clones: string[];
  freedBytes: number;
}

export interface Pruning {
  /** The tags to keep. */
  needed: ReadonlySet<string>;
  /** The tags that this database has used. Of a task's image that has no owner's mark, only this tells whose it is. */
  used: ReadonlySet<string>;
  /** The task images of other state folders go too. */
  shared: boolean;
  dryRun: boolean;
}

/** Removes the images that nobody needs, the clones not in use, and what killed workers left. */
export async function prune(
  { store, home }: { store: ImageStore; home: string },
  { needed, used, shared, dryRun }: Pruning,
): Promise<Pruned> {
  const { owner } = store;
  if (!dryRun) await store.sweep();
  const pruned: Pruned = { images: [], clones: [], freedBytes: 0 };
  const images = await store.list();
  const isNeeded = ({ isHeld, tags }: StoredImage) => isHeld || tags.some((tag) => needed.has(tag));
  function isAnothers(image: StoredImage): boolean {
    if (shared || !isTaskImage(image)) return false;
    const { owners, tags } = image;
    return owners.length > 0 ? owners.some((other) => other !== owner) : !tags.some((tag) => used.has(tag));
  }

  for (const image of allBut(images, (each) => isNeeded(each) || isAnothers(each))) {
    if (!dryRun && !(await store.remove(image, image.owners))) continue;
    pruned.images.push(...image.tags);
    pruned.freedBytes += image.bytes;
  }
  // The last owner to let an image go removes it.
  for (const image of dryRun ? [] : images.filter((each) => !isNeeded(each) && isAnothers(each))) {
    if (image.owners.includes(owner)) await store.remove(image, [owner]);
  }
  for (const { id, bytes, usedAt } of await listClones(home)) {
    if (usedAt > Date.now() - IN_USE_MS || (!dryRun && !(await removeClone(id)))) continue;
    pruned.clones.push(id);
    pruned.freedBytes += bytes;
  }
  return dryRun ? { ...pruned, freedBytes: 0 } : pruned;
}

/** Leaves out the kept images and those under them. One that is built on another comes before it. */
function allBut(images: StoredImage[], isKept: (image: StoredImage) => boolean): StoredImage[] {
  const byId = new Map(images.map((image) => [image.id, image]));
  const lineOf = (image: StoredImage | undefined): StoredImage[] =>
    image ? [image, ...lineOf(byId.get(image.parent ?? ''))] : [];
  const kept = new Set(images.filter(isKept).flatMap(lineOf));
  return images.filter((image) => !kept.has(image)).sort((a, b) => lineOf(b).length - lineOf(a).length);
}
