export interface DiskSpace {
  totalBytes: number;
  freeBytes: number;
}

export function isFull({ freeBytes }: DiskSpace): boolean {
  return freeBytes < 100 * 2 ** 20;
}

/** An image or a clone: something that can be made again. */
export interface Evictable {
  id: string;
  disk: 'engine' | 'home';
  /** What removing it frees, once nothing is built on it. */
  bytes: number;
  /** In milliseconds. Infinity keeps it. */
  usedAt: number;
  /** No task can want it again, so it goes before the others. */
  isUnneeded?: boolean;
  parent?: string;
}

export interface DiskLimits {
  disks: Partial<Record<Evictable['disk'], DiskSpace>>;
  /** By default, half of the largest disk. */
  budgetBytes?: number;
  /** Counted, but never removed. */
  otherBytes: number;
}

/** Anything used more recently than this counts as in use. Work in progress records its uses more often. */
export const IN_USE_MS = 120_000;

/** Left free for the builds and runs in progress, and for whatever else the machine does. */
function reserveOn({ totalBytes }: DiskSpace): number {
  return Math.min(totalBytes / 10, 10 * 2 ** 30);
}

export function budgetOf({ disks, budgetBytes }: DiskLimits): number {
  return budgetBytes ?? Math.max(...Object.values(disks).map(({ totalBytes }) => totalBytes)) / 2;
}

/** What to remove, in order: the least recently used, and an image always before the one that it is built on. */
export function chooseEvictions<T extends Evictable>(items: readonly T[], limits: DiskLimits, now: number): T[] {
  let excess = items.reduce((all, { bytes }) => all + bytes, limits.otherBytes) - budgetOf(limits);
  const shortfallOn = (disk: DiskSpace | undefined) => (disk ? reserveOn(disk) - disk.freeBytes : 0);
  const shortfall = { engine: shortfallOn(limits.disks.engine), home: shortfallOn(limits.disks.home) };
  return inOrderOfUse(items, now).filter(({ disk, bytes }) => {
    if (excess <= 0 && shortfall[disk] <= 0) return false;
    excess -= bytes;
    shortfall[disk] -= bytes;
    return true;
  });
}

/** Leaves out what is in use. Using an image uses those under it. */
function inOrderOfUse<T extends Evictable>(items: readonly T[], now: number): T[] {
  const ranks = new Map(items.map((item) => [item.id, { item, usedAt: -Infinity, height: 0 }]));
  for (const { id, usedAt, isUnneeded } of items) {
    const own = usedAt > now - IN_USE_MS ? Infinity : isUnneeded ? 0 : usedAt;
    for (let rank = ranks.get(id), height = 0; rank; rank = ranks.get(rank.item.parent ?? ''), height++) {
      rank.usedAt = Math.max(rank.usedAt, own);
      rank.height = Math.max(rank.height, height);
    }
  }
  return [...ranks.values()]
    .filter(({ usedAt }) => usedAt !== Infinity)
    .sort((a, b) => a.usedAt - b.usedAt || a.height - b.height)
    .map(({ item }) => item);
}
