import type { Sources } from '../../core/domain/files/shipped.ts';
import type { Tree } from '../../core/util/tree.ts';
import type { Git } from './git.ts';

/** Far above any real manifest or lockfile. A larger file reads as missing. */
export const MAX_FILE_BYTES = 64 * 1024 * 1024;

/** Git stores any name, but would never check out one that leaves the repository. */
export function isSafePath(path: string): boolean {
  return !/(^|\/)(\.\.?|\.git)(\/|$)/i.test(path);
}

type Blobs = Map<string, Promise<Buffer>>;

/** `blobs` caches file contents by object id. Sharing it between commits avoids reading unchanged files again. */
export async function readTree(git: Git, commit: string, known?: Blobs): Promise<Tree & { blobs: Blobs }> {
  const entries = new Map<string, { id: string; size: number }>();
  for (const entry of (await git.text(['ls-tree', '-r', '-z', '--long', commit])).split('\0')) {
    const [, id, size, path] = /^100\d{3} blob (\w+) +(\w+)\t(.+)$/s.exec(entry) ?? [];
    if (id && path && isSafePath(path)) entries.set(path, { id, size: Number(size) });
  }
  const blobs: Blobs = new Map();
  return {
    blobs,
    paths: [...entries.keys()],
    async read(path) {
      const blob = entries.get(path);
      if (!blob || blob.size > MAX_FILE_BYTES) return undefined;
      if (!blobs.has(blob.id)) blobs.set(blob.id, known?.get(blob.id) ?? git.bytes(['cat-file', 'blob', blob.id]));
      return blobs.get(blob.id);
    },
  };
}

export async function grep(git: Git, commit: string, pattern: string, suffix: string) {
  const found = await git.text(['grep', '-I', '-z', '--extended-regexp', '-e', pattern, commit, '--', `*${suffix}`]);
  return [...found.matchAll(/\w+:([^\0]+)\0([^\n]*)/g)].map(([, path = '', line = '']) => ({ path, line }));
}

/** The text files of a commit, without listing them all. */
export function sourcesAt(git: Git, commit: string): Sources {
  return {
    async filesMatching(pattern) {
      const found = await git.text(['grep', '-I', '-l', '-z', '--extended-regexp', '-f', '-', commit], {
        input: `${pattern}\n`,
      });
      return found.split('\0').flatMap((name) => name.slice(commit.length + 1) || []);
    },
    read: (path) => git.text(['cat-file', 'blob', `${commit}:${path}`]),
  };
}
