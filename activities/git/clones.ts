// What the disk budget knows of a clone: a file in it holds its size, and that file's time is its last use.
import { utimesSync } from 'node:fs';
import { readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { IN_USE_MS, type Kept } from '../../core/disk-budget.ts';
import { withLock } from '../../infra/lock.ts';
import type { Git } from './git.ts';

const SIZE_FILE = 'taskmill-bytes';

export function clonesFolder(home: string): string {
  return join(home, 'repositories');
}

export async function recordSize(path: string, git: Git): Promise<void> {
  const lines = (await git.lines(['count-objects', '-v'])).filter((line) => line.startsWith('size'));
  const bytes = lines.reduce((all, line) => all + 1024 * Number(line.split(' ')[1]), 0);
  await writeFile(join(path, SIZE_FILE), String(bytes));
}

export function recordUse(path: string): void {
  try {
    utimesSync(join(path, SIZE_FILE), new Date(), new Date());
  } catch {
    // It only borrows a folder's objects, or has been evicted, which git then reports.
  }
}

/** Their ids are their paths. */
export async function listClones(home: string): Promise<Kept[]> {
  const paths = (await readdir(clonesFolder(home)).catch(() => [])).map((name) => join(clonesFolder(home), name));
  const clones: Kept[] = [];
  for (const path of paths) {
    const file = join(path, SIZE_FILE);
    const found = await Promise.all([readFile(file, 'utf8'), stat(file)]).catch(() => undefined);
    if (found) clones.push({ id: path, disk: 'home', bytes: Number(found[0]), usedAt: found[1].mtimeMs });
  }
  return clones;
}

/** False if it has been used since it was listed. */
export function removeClone(path: string): Promise<boolean> {
  return withLock(path, async () => {
    const used = await stat(join(path, SIZE_FILE)).catch(() => undefined);
    if (!used || used.mtimeMs > Date.now() - IN_USE_MS) return false;
    // Half a clone would give wrong answers, where none gives an error.
    const old = `${path}.old`;
    await rm(old, { recursive: true, force: true });
    await rename(path, old);
    await rm(old, { recursive: true });
    return true;
  });
}
