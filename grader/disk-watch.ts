import { statfsSync } from 'node:fs';

const POLL_MS = 100;
const LEAST_BYTES = 2 ** 20;
const LEAST_INODES = 16;

function isFull(folder: string): boolean {
  const { blocks, bavail, bsize, files, ffree } = statfsSync(folder);
  // Some file systems keep no count of one or the other.
  return (blocks > 0 && bavail * bsize < LEAST_BYTES) || (files > 0 && ffree < LEAST_INODES);
}

/**
 * Says in the log if the disk was full during the work. Reporters and tests can fail for that reason with no message.
 */
export async function watchingDisk<T>(folder: string, work: () => Promise<T>): Promise<T> {
  let wasFull = isFull(folder);
  const watch = setInterval(() => (wasFull ||= isFull(folder)), POLL_MS);
  try {
    return await work();
  } finally {
    clearInterval(watch);
    if (wasFull || isFull(folder)) console.log('grader: no space left on device during this run');
  }
}
