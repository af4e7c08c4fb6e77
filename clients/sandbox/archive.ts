import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { extract, pack } from 'tar-stream';

export interface ArchiveFile {
  path: string;
  content: Buffer;
}

export function inFolder(folder: string, files: readonly ArchiveFile[]): ArchiveFile[] {
  return files.map(({ path, content }) => ({ path: posix.join(folder, path), content }));
}

export function archiveOf(files: readonly ArchiveFile[]): Readable {
  const archive = pack();
  for (const { path, content } of files) archive.entry({ name: path, mode: 0o644, mtime: new Date(0) }, content);
  archive.finalize();
  return Readable.from(archive);
}

/** An archive's plain files, with the paths that it gives them. */
export async function readFiles(archive: Buffer): Promise<ArchiveFile[]> {
  const files: ArchiveFile[] = [];
  for await (const entry of Readable.from([archive]).pipe(extract())) {
    const content = await buffer(entry);
    if (entry.header.type === 'file') files.push({ path: entry.header.name, content });
  }
  return files;
}

/**
 * The archive's first entry, if that is a regular file within the size limit. It is read in memory, so nothing that a
 * container wrote touches the host's disk.
 */
export async function readOnlyFile(archive: NodeJS.ReadableStream, maxBytes: number): Promise<Buffer | undefined> {
  const entries = extract();
  // Leaving the loop early ends the pipeline with an error that means nothing.
  const piped = pipeline(archive, entries).catch(() => undefined);
  for await (const entry of entries) {
    const { type, size } = entry.header;
    return type === 'file' && size <= maxBytes ? await buffer(entry) : undefined;
  }
  await piped;
  return undefined;
}
