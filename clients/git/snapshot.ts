import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ArchiveFile } from '../sandbox/archive.ts';
import type { Git } from './git.ts';
import { withScratchFolder } from './scratch.ts';

interface CommitIn {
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

/**
 * The files of a git directory whose HEAD is `main`. It has the other commits too, such as submodules', but no
 * history, tag, remote or reflog.
 */
export function snapshotOf(
  main: CommitIn,
  others: readonly CommitIn[],
  packing: Packing,
  signal: AbortSignal,
): Promise<ArchiveFile[]> {
  return withScratchFolder(async (folder) => {
    const all = [main, ...others];
    // Git writes a pack in its object folder and then renames it, which fails across disks. So the scratch folder is
    // the object folder, with the mirror as an alternate.
    const packs = join(folder, 'pack');
    const env = { GIT_OBJECT_DIRECTORY: folder };
    await Promise.all([mkdir(packs), mkdir(join(folder, 'info'))]);
    for (const { git, commit } of all) {
      const input = await git.bytes(['rev-list', '--objects', '--no-walk', '--missing=allow-any', commit], { signal });
      const objects = await git.text(['rev-parse', '--path-format=absolute', '--git-path', 'objects']);
      await writeFile(join(folder, 'info/alternates'), `${objects}\n`);
      await git.text(['pack-objects', '--quiet', ...PACK_OPTIONS[packing], join(packs, 'pack')], {
        input,
        env,
        signal,
      });
    }
    const text = (path: string, content: string) => ({ path, content: Buffer.from(content) });
    const pack = (await readdir(packs)).map(async (name) => ({
      path: `objects/pack/${name}`,
      content: await readFile(join(packs, name)),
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
