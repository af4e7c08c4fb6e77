import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UsageError } from '../core/domain/errors.ts';

/** Runs `work` while no other process holds the lock for `path`. A killed holder's lock lapses in ten seconds. */
export async function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const release = await acquire(path);
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}

async function acquire(path: string): Promise<() => Promise<void>> {
  const { lock } = await import('proper-lockfile');
  for (;;) {
    try {
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      // A suspended laptop loses its lock, and the default answer to that is to crash the process.
      return await lock(path, { realpath: false, stale: 10_000, update: 2_000, onCompromised: () => undefined });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') {
        throw new UsageError(
          `Cannot write to ${dirname(path)} (${messageOf(error)}). Check TASKMILL_HOME and XDG_CACHE_HOME.`,
        );
      }
      await sleep(100);
    }
  }
}
