import { posix } from 'node:path';
import type { z } from 'zod';

/** The files of one commit. It is all that an ecosystem may know about a repository. */
export interface Tree {
  /** Every regular file, as a POSIX path from the repository's root. */
  readonly paths: readonly string[];
  /** A file's bytes, or undefined where there is no such file. */
  read(path: string): Promise<Buffer | undefined>;
}

export async function readText(tree: Tree, path: string): Promise<string | undefined> {
  const bytes = await tree.read(path);
  return bytes && new TextDecoder().decode(bytes);
}

/** Undefined for a file that is missing, or that does not fit the schema. */
export async function readData<T>(
  tree: Tree,
  path: string,
  parse: (text: string) => unknown,
  schema: z.ZodType<T>,
): Promise<T | undefined> {
  const text = await readText(tree, path);
  if (text === undefined) return undefined;
  try {
    return schema.parse(parse(text));
  } catch {
    return undefined;
  }
}

/** Build tools shrug at a field of the wrong type, so it counts as missing here too. */
export function lenient<T extends z.ZodType>(schema: T) {
  return schema.optional().catch(undefined);
}

export function treeOf(files: Record<string, string | Buffer>): Tree {
  const contents = new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
  return { paths: [...contents.keys()].sort(), read: (path) => Promise.resolve(contents.get(path)) };
}

/** Whether a path is, or is under, another. Both are from the repository's root, which is `.`. */
export function isUnder(path: string, folder: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

/** The folders that hold a path, from its own up to the root. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' || folder === '/' ? [folder] : [folder, ...foldersAbove(folder)];
}

/** The path of a folder's file with the first of these names that it has. A name may be a suffix, as in `*.cabal`. */
export function fileIn({ paths }: Tree, folder: string, names: readonly string[]): string | undefined {
  for (const name of names) {
    const exact = posix.join(folder, name);
    const found = name.startsWith('*')
      ? paths.findLast((path) => path.endsWith(name.slice(1)) && posix.dirname(path) === folder)
      : paths.includes(exact) && exact;
    if (found) return found;
  }
  return undefined;
}

/** The nearest folder above a path that holds a file with one of these names. */
export function nearestWith(tree: Tree, names: readonly string[], path: string): string | undefined {
  return foldersAbove(path).find((folder) => fileIn(tree, folder, names));
}

/** Joins the parts of a folder's path, with no slash at its end. */
export function folderPath(...parts: string[]): string {
  return posix.join(...parts).replace(/(?<=.)\/$/, '');
}
