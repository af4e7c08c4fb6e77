import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ArchiveFile } from '../docker/archive.ts';
import type { Git } from './git.ts';
import { withScratchFolder } from './scratch.ts';

interface Held {
  git: Git;
  commit: string;
}

/** `quick` copies objects as the mirror has packed them. `stable` gives the same bytes however that is. */
export type Packing = 'quick' | 'stable';
const PACK_OPTIONS = { quick: [], stable: ['--no-reuse-object', '--window=0', '--threads=1'] };

const CONFIG = `[core]
\trepositoryformatversion = 0
\tfilemode = true
\tbare = false
[user]
\tname = Taskmill
\temail = taskmill@localhost
`;

/** A git directory that holds one commit, those of its submodules, and nothing else: no tag, remote or reflog. */
export function snapshotOf(
  main: Held,
  submodules: readonly Held[],
  packing: Packing,
  signal: AbortSignal,
): Promise<ArchiveFile[]> {
  return withScratchFolder(async (folder) => {
    const all = [main, ...submodules];
    for (const { git, commit } of all) {
      const input = await git.bytes(['rev-list', '--objects', '--no-walk', commit], { signal });
      await git.text(['pack-objects', '--quiet', ...PACK_OPTIONS[packing], join(folder, 'pack')], { input, signal });
    }
    const text = (path: string, content: string) => ({ path, content: Buffer.from(content) });
    const pack = (await readdir(folder)).map(async (name) => ({
      path: `objects/pack/${name}`,
      content: await readFile(join(folder, name)),
    }));
    return [
      text('HEAD', 'ref: refs/heads/main\n'),
      text('refs/heads/main', `${main.commit}\n`),
      text('shallow', all.map(({ commit }) => `${commit}\n`).join('')),
      text('config', CONFIG),
      text('info/exclude', ''),
      ...(await Promise.all(pack)),
    ];
  });
}
