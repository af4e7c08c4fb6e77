import { diffFiles, whyPatchesDiffer } from '../../../clients/git/diff.ts';
import { treeWithFile } from '../../../clients/git/edit-tree.ts';
import type { Git } from '../../../clients/git/git.ts';
import { readTree } from '../../../clients/git/tree.ts';
import type { Span } from '../../../core/domain/changes/change.ts';
import type { FilePatch } from '../../../core/domain/changes/patch.ts';
import type { InlineTests } from '../../../ecosystems/ecosystem.ts';
import { ECOSYSTEMS } from '../../../ecosystems/index.ts';

/** The changed source files that also hold tests, where those tests change. */
export async function findInlineTests(git: Git, span: Span, paths: readonly string[]): Promise<InlineTests[]> {
  const readTrees = async () => ({
    base: await readTree(git, span.baseCommit),
    merged: await readTree(git, span.resultCommit),
  });
  const found: InlineTests[] = [];
  for (const ecosystem of ECOSYSTEMS) found.push(...((await ecosystem.findInlineTests?.(paths, readTrees)) ?? []));
  return found;
}

/** Cuts each such file's patch in two. Both halves apply to the base, and the fix also applies after the tests. */
export async function splitInlineTests(
  git: Git,
  span: Span,
  files: FilePatch[],
  found: InlineTests[],
): Promise<FilePatch[]> {
  const split: FilePatch[] = [];
  for (const file of files) {
    const halves = found.find(({ path }) => path === file.path);
    if (halves?.isTestsOnly) split.push({ ...file, side: 'test' });
    else split.push(...((halves && (await cut(git, span, halves))) ?? [file]));
  }
  return split;
}

/** Undefined where the two changes touch, so that no context keeps them apart. */
async function cut(git: Git, { baseCommit, resultCommit }: Span, { path, tests, code }: InlineTests) {
  const whole = await git.bytes(['cat-file', 'blob', `${resultCommit}:${path}`]);
  const testsTree = await treeWithFile(git, baseCommit, path, Buffer.from(tests, 'latin1'));
  const codeTree = await treeWithFile(git, baseCommit, path, Buffer.from(code, 'latin1'));
  const wholeTree = await treeWithFile(git, baseCommit, path, whole);
  const [test] = await diffFiles(git, baseCommit, testsTree, [path]);
  for (const context of [3, 1]) {
    const [fix] = await diffFiles(git, baseCommit, codeTree, [path], { context });
    const differs = !test || !fix || (await whyPatchesDiffer(git, baseCommit, wholeTree, [test.diff, fix.diff]));
    if (!differs) return [{ ...test, side: 'test' } as const, fix];
  }
  return undefined;
}
