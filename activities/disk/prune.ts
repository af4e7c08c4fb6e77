import { IN_USE_MS } from '../../core/disk-budget.ts';
import type { Engine } from '../docker/engine.ts';
import { listOurImages, removeImage, type OurImage } from '../docker/images.ts';
import { sweepContainers } from '../docker/owners.ts';
import { listClones, removeClone } from '../git/clones.ts';

export interface Pruned {
  images: string[];
  /** Their folders. */
  clones: string[];
  freedBytes: number;
}

/** Removes our images but for `needed` and those under them, the clones not in use, and what killed workers left. */
export async function prune(
  { engine, home }: { engine: Pick<Engine, 'docker'>; home: string },
  needed: ReadonlySet<string>,
  dryRun: boolean,
): Promise<Pruned> {
  if (!dryRun) await sweepContainers(engine);
  const pruned: Pruned = { images: [], clones: [], freedBytes: 0 };
  for (const image of unneeded(await listOurImages(engine), needed)) {
    if (!dryRun && !(await removeImage(engine, image))) continue;
    pruned.images.push(...image.tags);
    pruned.freedBytes += image.bytes;
  }
  for (const { id, bytes, usedAt } of await listClones(home)) {
    if (usedAt > Date.now() - IN_USE_MS || (!dryRun && !(await removeClone(id)))) continue;
    pruned.clones.push(id);
    pruned.freedBytes += bytes;
  }
  return dryRun ? { ...pruned, freedBytes: 0 } : pruned;
}

/** Those that are built on another come before it. */
function unneeded(images: OurImage[], needed: ReadonlySet<string>): OurImage[] {
  const byId = new Map(images.map((image) => [image.id, image]));
  const lineOf = (image: OurImage | undefined): OurImage[] =>
    image ? [image, ...lineOf(byId.get(image.parent ?? ''))] : [];
  const kept = new Set(
    images.filter(({ isHeld, tags }) => isHeld || tags.some((tag) => needed.has(tag))).flatMap(lineOf),
  );
  return images.filter((image) => !kept.has(image)).sort((a, b) => lineOf(b).length - lineOf(a).length);
}
