import { join } from 'node:path';
import { withInlineTests } from '../../core/ecosystems/rust/inline-tests.ts';
import type { FilePatch } from '../../core/patch.ts';
import { classifyPath } from '../../core/paths.ts';
import { diffFiles, whyPatchesDiffer } from '../git/diff.ts';
import type { Git } from '../git/git.ts';
import { withScratchFolder } from '../git/scratch.ts';
import { readTree } from '../git/tree.ts';
import type { Span } from './base.ts';

interface Halves {
  path: string;
  /** The base's code with the result's tests, and the other way round. */
  tests: string;
  code: string;
  isTestsOnly: boolean;
}

/** The Rust files whose inline tests change. A file that is new stays whole with the fix, as it has no place without it. */
export async function findInlineTests(git: Git, span: Span, paths: readonly string[]): Promise<Halves[]> {
  const sources = paths.filter((path) => path.endsWith('.rs') && classifyPath(path) === 'code');
  if (sources.length === 0) return [];
  const [base, result] = [await readTree(git, span.baseCommit), await readTree(git, span.resultCommit)];
  const found: Halves[] = [];
  for (const path of sources) {
    const [before, after] = [
      (await base.read(path))?.toString('latin1'),
      (await result.read(path))?.toString('latin1'),
    ];
    if (before === undefined || after === undefined) continue;
    const [tests, code] = [withInlineTests(before, after), withInlineTests(after, before)];
    if (tests !== before) found.push({ path, tests, code, isTestsOnly: code === before });
  }
  return found;
}

/** Cuts each such file's patch in two. Both halves apply to the base, and the fix also applies after the tests. */
export async function splitInlineTests(
  git: Git,
  span: Span,
  files: FilePatch[],
  found: Halves[],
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
async function cut(git: Git, { baseCommit, resultCommit }: Span, { path, tests, code }: Halves) {
  const whole = await git.bytes(['cat-file', 'blob', `${resultCommit}:${path}`]);
  const [testsTree, codeTree, wholeTree] = [
    await treeWith(git, baseCommit, path, Buffer.from(tests, 'latin1')),
    await treeWith(git, baseCommit, path, Buffer.from(code, 'latin1')),
    await treeWith(git, baseCommit, path, whole),
  ];
  const [test] = await diffFiles(git, baseCommit, testsTree, [path]);
  for (const context of [3, 1]) {
    const [fix] = await diffFiles(git, baseCommit, codeTree, [path], { context });
    const differs = !test || !fix || (await whyPatchesDiffer(git, baseCommit, wholeTree, [test.diff, fix.diff]));
    if (!differs) return [{ ...test, side: 'test' } as const, fix];
  }
  return undefined;
}

function treeWith(git: Git, commit: string, path: string, input: Buffer): Promise<string> {
  return withScratchFolder(async (folder) => {
    const env = { GIT_INDEX_FILE: join(folder, 'index'), GIT_LITERAL_PATHSPECS: '1' };
    await git.text(['read-tree', commit], { env });
    const [mode] = (await git.text(['ls-tree', commit, '--', path], { env })).split(' ');
    const blob = await git.text(['hash-object', '-w', '--stdin'], { input });
    await git.text(['update-index', '-z', '--index-info'], { env, input: `${mode ?? ''} ${blob}\t${path}\0` });
    return git.text(['write-tree', '--missing-ok'], { env });
  });
}
