import { isUtf8 } from 'node:buffer';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { filePatches, type FilePatch } from '../../core/domain/changes/patch.ts';
import { APPLY_ATTEMPTS } from '../../core/grading/patch-repairs.ts';
import { BOUNDED_TREES, configEnv, type Git } from './git.ts';
import { applyToTree } from './patched.ts';
import { withScratchFolder } from './scratch.ts';

const DIFF_TREE = ['diff-tree', '-r', '--no-renames'];

export async function changedPaths(git: Git, base: string, result: string, maxBytes?: number): Promise<string[]> {
  return (await git.text([...DIFF_TREE, '-z', '--name-only', base, result], { maxBytes, env: BOUNDED_TREES }))
    .split('\0')
    .filter(Boolean);
}

/** One patch for each of `paths`, which come from `changedPaths`. Each is valid UTF-8, so JSON can carry it. */
export async function diffFiles(
  git: Git,
  base: string,
  result: string,
  paths: string[],
  { context = 3, maxBytes }: { context?: number; maxBytes?: number } = {},
): Promise<FilePatch[]> {
  const args = [...DIFF_TREE, '--patch', '--binary', `--unified=${context}`, base, result];
  const files = filePatches(await git.bytes(args, { maxBytes }), paths);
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
export async function whyPatchesDiffer(git: Git, base: string, result: string, patches: Buffer[]) {
  const patched = await applyToTree(git, base, patches, APPLY_ATTEMPTS.slice(0, 1));
  if ('why' in patched) return patched.why;
  const differing = await git.lines([...DIFF_TREE, '--name-only', patched.tree, result]);
  return differing[0] && `${differing[0]} differs from the merged tree`;
}
