// A volume in which one repository's builds share npm's downloads. No image includes a volume.
import { newName } from './owners.ts';

/** Nothing is ever taken out of a volume, so it serves for no longer than this. */
const LIFE_MS = 60 * 60_000;
const IDLE_MS = 15 * 60_000;

const volumes = new Map<number, ReturnType<typeof newName> & { madeAt: number; idle?: NodeJS.Timeout }>();

/** Docker makes it at its first use. Once it is let go, the next sweep that finds it unused removes it. */
export function downloadsVolume(repositoryId: number): string {
  if (Date.now() - (volumes.get(repositoryId)?.madeAt ?? 0) > LIFE_MS) release(repositoryId);
  const volume = volumes.get(repositoryId) ?? { ...newName(), madeAt: Date.now() };
  clearTimeout(volume.idle);
  volumes.set(repositoryId, { ...volume, idle: setTimeout(() => release(repositoryId), IDLE_MS).unref() });
  return volume.name;
}

export function releaseDownloads(): void {
  for (const repositoryId of volumes.keys()) release(repositoryId);
}

function release(repositoryId: number): void {
  const volume = volumes.get(repositoryId);
  clearTimeout(volume?.idle);
  volume?.release();
  volumes.delete(repositoryId);
}
