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

export function treeOf(files: Record<string, string | Buffer>): Tree {
  const contents = new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
  return { paths: [...contents.keys()].sort(), read: (path) => Promise.resolve(contents.get(path)) };
}
