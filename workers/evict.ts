import { statfs } from 'node:fs/promises';
import { measureDisk } from '../clients/docker/disk.ts';
import type { Engine } from '../clients/docker/engine.ts';
import { isTaskImage, listOurImages, removeImage, type OurImage } from '../clients/docker/images.ts';
import { faultOf } from '../clients/faults.ts';
import { releaseClones } from '../clients/git/clone-users.ts';
import { listClones, removeClone } from '../clients/git/clones.ts';
import {
  budgetOf,
  chooseEvictions,
  IN_USE_MS,
  type DiskSpace,
  type Kept,
  type Room,
} from '../core/image/disk-budget.ts';
import { trimLogs } from '../infra/logs.ts';
import type { Settings } from '../infra/settings.ts';
import type { Database } from '../prisma/store/database.ts';
import { exportedImages, forgetImages, getImageUses, imagesInUse } from '../prisma/store/images.ts';

export interface DiskUse {
  /** Tags of images, and paths of clones. */
  evicted: string[];
  usedBytes: number;
  budgetBytes: number;
  /** As they were before. */
  disks: Room['disks'];
}

export async function measureFolder(folder: string): Promise<DiskSpace> {
  const { bsize, blocks, bavail } = await statfs(folder);
  return { totalBytes: blocks * bsize, freeBytes: bavail * bsize };
}

/** Removes the least recently used images and clones, until what is left fits the budget and leaves room to work. */
export async function keepWithinBudget(
  { settings, db, engine }: { settings: Settings; db: Database; engine: Engine | undefined },
  signal: AbortSignal,
): Promise<DiskUse> {
  const room: Room = {
    budgetBytes: settings.diskBudgetBytes,
    otherBytes: await trimLogs(settings),
    disks: { home: await measureFolder(settings.home), ...(engine && { engine: await measureEngine(engine, signal) }) },
  };
  await releaseClones(db, settings.home);
  const kept: (Kept & { image?: OurImage })[] = [
    ...(await listClones(settings.home)),
    ...(engine ? await imagesKept(db, engine) : []),
  ];
  // Asking which images the tasks need is slow, so only once something has to go.
  if (chooseEvictions(kept, room, Date.now()).length > 0)
    markNeeds(kept, await imagesInUse(db), await exportedImages(db));

  const use = { evicted: [] as string[], usedBytes: kept.reduce((all, { bytes }) => all + bytes, room.otherBytes) };
  for (const { id, bytes, image } of chooseEvictions(kept, room, Date.now())) {
    signal.throwIfAborted();
    if (!(await (image && engine ? removeImage(engine, image, [engine.owner]) : removeClone(id)))) continue;
    if (image && engine) await forgetImages(db, engine.host, image.tags);
    use.evicted.push(...(image?.tags ?? [id]));
    use.usedBytes -= bytes;
  }
  return { ...use, budgetBytes: budgetOf(room), disks: room.disks };
}

/** On a disk with no room at all, not even the container that measures it starts. */
function measureEngine(engine: Engine, signal: AbortSignal): Promise<DiskSpace> {
  return measureDisk(engine, signal).catch((error: unknown) => {
    if (faultOf(error).reason !== 'disk-full') throw error;
    return { totalBytes: 10 * 2 ** 30, freeBytes: 0 };
  });
}

async function imagesKept(db: Database, engine: Engine) {
  const uses = await getImageUses(db, engine.host);
  const images = await listOurImages(engine);
  // Those that were pruned, or never built, must draw no more work to this host.
  const present = new Set(images.flatMap(({ tags }) => tags));
  const absent = [...uses].filter(([tag, usedAt]) => !present.has(tag) && usedAt < Date.now() - IN_USE_MS);
  await forgetImages(
    db,
    engine.host,
    absent.map(([tag]) => tag),
  );
  return images.map((image) => {
    const times = image.tags.flatMap((tag) => uses.get(tag) ?? []);
    // One that this database has never used may be another's, so it stays, and is not counted.
    const isOurs = times.length > 0 && (image.owners.length === 0 || image.owners.includes(engine.owner));
    const usedAt = isOurs && !image.isHeld ? Math.max(...times) : Infinity;
    return {
      id: image.id,
      parent: image.parent,
      disk: 'engine' as const,
      bytes: isOurs ? image.bytes : 0,
      usedAt,
      image,
    };
  });
}

function markNeeds(kept: (Kept & { image?: OurImage })[], needed: ReadonlySet<string>, exported: ReadonlySet<string>) {
  for (const item of kept) {
    if (!item.image || !isTaskImage(item.image)) continue;
    item.isSpent = !item.image.tags.some((tag) => needed.has(tag));
    if (item.image.tags.some((tag) => exported.has(tag))) item.usedAt = Infinity;
  }
}
