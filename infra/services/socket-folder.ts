import { randomBytes } from 'node:crypto';
import { lstat, mkdir, rm } from 'node:fs/promises';
import { isRoot } from '../programs.ts';

/** A private folder for sockets. It lies outside the home, because a socket's path is limited to about 100 bytes. */
export async function makeSocketFolder(previous: string | undefined): Promise<string> {
  if (previous && (await claim(previous))) return previous;
  const parent = isRoot() && process.platform === 'linux' ? '/run' : '/tmp';
  const folder = `${parent}/taskmill-${randomBytes(6).toString('hex')}`;
  await mkdir(folder, { mode: 0o700 });
  return folder;
}

/** After a reboot the folder is gone, and someone else may have taken its name. */
async function claim(folder: string): Promise<boolean> {
  await mkdir(folder, { mode: 0o700 }).catch(() => undefined);
  return isOurs(folder);
}

async function isOurs(folder: string): Promise<boolean> {
  const stats = await lstat(folder).catch(() => undefined);
  return stats !== undefined && stats.isDirectory() && stats.uid === process.getuid?.();
}

export async function removeSocketFolder(folder: string): Promise<void> {
  if (await isOurs(folder)) await rm(folder, { recursive: true, force: true });
}
