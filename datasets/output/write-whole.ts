// An export appears whole or not at all, so one that fails leaves the previous export as it was.
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import { UsageError } from '../../core/domain/errors.ts';
import type { ExportFile } from '../exporter.ts';

/** `write` makes a file or folder at the path that it is given. */
export async function writeWhole(target: string, write: (partial: string) => Promise<void>): Promise<void> {
  const path = resolve(target);
  const partial = `${path}.${process.pid}.partial`;
  const old = `${path}.${process.pid}.old`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await write(partial);
    // A file can be renamed over another, but a folder cannot.
    if (existsSync(`${path}/`)) await rename(path, old);
    await rename(partial, path);
    await rm(old, { recursive: true, force: true });
  } catch (error) {
    await rm(partial, { recursive: true, force: true }).catch(() => undefined);
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new UsageError(`Cannot write ${target} (${code ?? syscall}). Choose another place.`) : error;
  }
}

export async function writeFiles(folder: string, files: readonly ExportFile[]): Promise<void> {
  for (const { path, content, isExecutable } of files) {
    const file = resolve(folder, path);
    // A manifest's path comes from an untrusted repository.
    if (!file.startsWith(resolve(folder) + sep)) throw new Error(`${path} lies outside its task's folder`);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content, { mode: isExecutable ? 0o755 : 0o644 });
  }
}
