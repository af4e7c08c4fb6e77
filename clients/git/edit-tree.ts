import { join } from 'node:path';
import { foldersAbove } from '../../core/util/tree.ts';
import { BOUNDED_TREES, type Git } from './git.ts';
import { withScratchFolder } from './scratch.ts';

const LITERAL = { GIT_LITERAL_PATHSPECS: '1' };
/** The mode that removes an entry of the index. */
const REMOVED = '0';

/** A tree like this one, but in which a file has this content, or is gone. The file keeps its mode. */
export async function treeWithFile(git: Git, tree: string, path: string, content: Buffer | undefined): Promise<string> {
  const [mode = '100644'] = /^\d+/.exec(await git.text(['ls-tree', tree, '--', path], { env: LITERAL })) ?? [];
  const blob = await git.text(['hash-object', '-w', '--stdin'], { input: content ?? Buffer.from('gone') });
  return treeWithEntries(git, tree, `${content ? mode : REMOVED} ${blob}\t${path}\0`);
}

/** A tree like this one, but without these files and folders. */
export async function treeWithout(git: Git, tree: string, paths: readonly string[]): Promise<string> {
  const gone = new Set(paths);
  const entries = (await git.text(['ls-tree', '-r', '-z', tree])).split('\0').filter((entry) => {
    const path = entry.slice(entry.indexOf('\t') + 1);
    return [path, ...foldersAbove(path)].some((each) => gone.has(each));
  });
  return treeWithEntries(git, tree, entries.map((entry) => `${entry.replace(/^\d+/, REMOVED)}\0`).join(''));
}

function treeWithEntries(git: Git, tree: string, input: string): Promise<string> {
  return withScratchFolder(async (folder) => {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    await git.text(['read-tree', tree], { env: { ...env, ...BOUNDED_TREES } });
    if (input) await git.text(['update-index', '-z', '--index-info'], { env, input });
    return git.text(['write-tree', '--missing-ok'], { env });
  });
}

/** The same input gives the same commit, on any host. `time` is in milliseconds. */
export function commitOf(
  git: Git,
  tree: string,
  commit: { parent?: string; time: number; message: string },
): Promise<string> {
  const signature = `Taskmill <taskmill@localhost> ${Math.floor(commit.time / 1000)} +0000`;
  const parent = commit.parent ? `parent ${commit.parent}\n` : '';
  const input = `tree ${tree}\n${parent}author ${signature}\ncommitter ${signature}\n\n${commit.message}\n`;
  return git.text(['hash-object', '-t', 'commit', '-w', '--stdin'], { input });
}
