// A volume in which one repository's builds share downloads and compiled crates. No image includes a volume.
import { newName } from './owners.ts';

/** A volume only grows, so it is replaced after this long. */
const LIFE_MS = 60 * 60_000;
const IDLE_MS = 15 * 60_000;

const volumes = new Map<number, ReturnType<typeof newName> & { madeAt: number; idle?: NodeJS.Timeout }>();

/** Returns the volume's name. Docker creates it on first use, and a sweep removes it once it is released and unused. */
export function cacheVolume(repositoryId: number): string {
  if (Date.now() - (volumes.get(repositoryId)?.madeAt ?? 0) > LIFE_MS) release(repositoryId);
  const volume = volumes.get(repositoryId) ?? { ...newName(), madeAt: Date.now() };
  clearTimeout(volume.idle);
  volumes.set(repositoryId, { ...volume, idle: setTimeout(() => release(repositoryId), IDLE_MS).unref() });
  return volume.name;
}

export function releaseCacheVolumes(): void {
  for (const repositoryId of volumes.keys()) release(repositoryId);
}

function release(repositoryId: number): void {
  const volume = volumes.get(repositoryId);
  clearTimeout(volume?.idle);
  volume?.release();
  volumes.delete(repositoryId);
}
