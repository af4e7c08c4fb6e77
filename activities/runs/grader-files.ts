import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ArchiveFile } from '../../clients/sandbox/archive.ts';
import { packageFile } from '../../infra/package-files.ts';

let files: Promise<ArchiveFile[]> | undefined;

/** The bundled grader, which every run copies into its container and every export carries. */
export function graderFiles(): Promise<ArchiveFile[]> {
  return (files ??= bundledFiles('grader'));
}

/** The files of a folder that the build writes. */
export async function bundledFiles(name: string): Promise<ArchiveFile[]> {
  const folder = packageFile('dist', name);
  const names = (await readdir(folder)).sort();
  return Promise.all(names.map(async (path) => ({ path, content: await readFile(join(folder, path)) })));
}
