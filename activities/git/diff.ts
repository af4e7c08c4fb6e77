import { isUtf8 } from 'node:buffer';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Fault } from '../../core/errors.ts';
import { filePatches, type FilePatch } from '../../core/patch.ts';
import { configEnv, type Git } from './git.ts';
import { withScratchFolder } from './scratch.ts';

const DIFF_TREE = ['diff-tree', '-r', '--no-renames'];

export async function changedPaths(git: Git, base: string, result: string): Promise<string[]> {
  return (await git.text([...DIFF_TREE, '-z', '--name-only', base, result])).split('\0').filter(Boolean);
}

/** One patch for each of `paths`, which come from `changedPaths`. Each is valid UTF-8, so JSON can carry it. */
export async function diffFiles(
  git: Git,
  base: string,
  result: string,
  paths: string[],
  context = 3,
): Promise<FilePatch[]> {
  const args = [...DIFF_TREE, '--patch', '--binary', `--unified=${context}`, base, result];
  const files = filePatches(await git.bytes(args), paths);
  const isText = ({ diff }: FilePatch) => isUtf8(diff) && !diff.includes(0);
  if (files.every(isText)) return files;
  const asBinary = await withScratchFolder(async (folder) => {
    // With this attribute git writes every patch in base 85.
    const attributes = join(folder, 'attributes');
    await writeFile(attributes, '* -diff\n');
    return filePatches(await git.bytes(args, { env: configEnv({ 'core.attributesFile': attributes }) }), paths);
  });
  return files.map((file, i) => (isText(file) ? file : (asBinary[i] ?? file)));
}

/** Why the patches, applied to the base one after another, do not give the result's tree. Undefined if they do. */
export function whyPatchesDiffer(git: Git, base: string, result: string, patches: Buffer[]) {
  return withScratchFolder(async (folder) => {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    try {
      await git.text(['read-tree', base], { env });
      for (const input of patches) await git.text(['apply', '--cached', '--whitespace=nowarn'], { env, input });
    } catch (error) {
      const isAboutPatch = /does not apply|already exists|does not exist in|invalid path|both a file and/i;
      if (error instanceof Fault && isAboutPatch.test(error.message)) return error.message;
      throw error;
    }
    const trees = [await git.text(['write-tree', '--missing-ok'], { env }), result];
    const differing = await git.lines([...DIFF_TREE, '--name-only', ...trees]);
    return differing[0] && `${differing[0]} differs from the merged tree`;
  });
}
