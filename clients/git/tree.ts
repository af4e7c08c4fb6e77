import { messageOf } from '../../core/domain/errors.ts';
import type { Sources } from '../../core/domain/files/shipped.ts';
import type { Tree } from '../../core/util/tree.ts';
import type { Git, GitOptions } from './git.ts';

/** Far above any real manifest or lockfile. A larger file reads as missing. */
export const MAX_FILE_BYTES = 64 * 1024 * 1024;

/** Git stores any name, but would never check out one that leaves the repository. */
export function isSafePath(path: string): boolean {
  return !/(^|\/)(\.\.?|\.git)(\/|$)/i.test(path);
}

type Blobs = Map<string, Promise<Buffer>>;

interface CommitTree extends Tree {
  /** File contents by object id. Sharing them between commits avoids reading unchanged files again. */
  blobs: Blobs;
  /** The files whose contents the mirror lacks. They are not among `paths`. */
  missing: string[];
}

export async function readTree(git: Git, commit: string, known?: Blobs): Promise<CommitTree> {
  const entries = new Map<string, { id: string; size: number }>();
  const missing: string[] = [];
  for (const entry of (await git.text(['ls-tree', '-r', '-z', '--long', commit])).split('\0')) {
    const [, mode, id, size, path] = /^(\d+) blob (\w+) +(\w+)\t(.+)$/s.exec(entry) ?? [];
    if (!id || !path || !isSafePath(path)) continue;
    if (size === 'BAD') missing.push(path);
    else if (mode?.startsWith('100')) entries.set(path, { id, size: Number(size) });
  }
  const blobs: Blobs = new Map();
  return {
    blobs,
    missing,
    paths: [...entries.keys()],
    async read(path) {
      const blob = entries.get(path);
      if (!blob || blob.size > MAX_FILE_BYTES) return undefined;
      if (!blobs.has(blob.id)) blobs.set(blob.id, known?.get(blob.id) ?? git.bytes(['cat-file', 'blob', blob.id]));
      return blobs.get(blob.id);
    },
  };
}

/** Git passes over a file that the mirror lacks, but counts that as an error if nothing matches. */
function search(git: Git, args: string[], options?: GitOptions): Promise<string> {
  return git.text(['grep', '-I', '-z', '--extended-regexp', ...args], options).catch((error: unknown) => {
    if (!/': unable to read \w+$/.test(messageOf(error))) throw error;
    return '';
  });
}

export async function grep(git: Git, commit: string, pattern: string, suffix: string) {
  const found = await search(git, ['-e', pattern, commit, '--', `*${suffix}`]);
  return [...found.matchAll(/\w+:([^\0]+)\0([^\n]*)/g)].map(([, path = '', line = '']) => ({ path, line }));
}

/** The text files of a commit, without listing them all. */
export function sourcesAt(git: Git, commit: string): Sources {
  return {
    async filesMatching(pattern) {
      const found = await search(git, ['-l', '-f', '-', commit], { input: `${pattern}\n` });
      return found.split('\0').flatMap((name) => name.slice(commit.length + 1) || []);
    },
    read: (path) => git.text(['cat-file', 'blob', `${commit}:${path}`]),
  };
}
