import { copyFile, stat, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import type { Settings } from './settings.ts';

const MAX_LOG_BYTES = 20 * 2 ** 20;

export function workerLog({ home }: Settings): string {
  return join(home, 'logs', 'worker.log');
}

/** Moves each long log to `.old`, over the one before, and returns the size of them all. */
export async function trimLogs({ home }: Settings): Promise<number> {
  let bytes = 0;
  for (const path of await glob(['logs/*.log', 'services/*/server.log'], { cwd: home, absolute: true })) {
    if ((await sizeOf(path)) > MAX_LOG_BYTES) {
      // Writers have the log open and would follow a rename, so it is copied and truncated. On a full disk the copy is
      // skipped.
      await copyFile(path, `${path}.old`).catch(() => undefined);
      await truncate(path);
    }
    bytes += (await sizeOf(path)) + (await sizeOf(`${path}.old`));
  }
  return bytes;
}

async function sizeOf(path: string): Promise<number> {
  return (await stat(path).catch(() => undefined))?.size ?? 0;
}
