import { join } from 'node:path';
import { diffFiles, whyPatchesDiffer } from '../../../clients/git/diff.ts';
import type { Git } from '../../../clients/git/git.ts';
import { withScratchFolder } from '../../../clients/git/scratch.ts';
import { readTree } from '../../../clients/git/tree.ts';
import type { FilePatch } from '../../../core/domain/changes/patch.ts';
import { classifyPath } from '../../../core/domain/files/paths.ts';
import type { Tree } from '../../../core/util/tree.ts';
import { halvesOf, isTestFile } from '../../../ecosystems/rust/inline-tests.ts';
import { filesAbove, isInTestModule, moduleFilesOf, type ModuleFile } from '../../../ecosystems/rust/test-modules.ts';
import type { Span } from '../../../core/domain/changes/change.ts';

interface Halves {
  path: string;
  /** The base's code with the result's tests, and the other way round. */
  tests: string;
  code: string;
  isTestsOnly: boolean;
}

/**
 * The Rust files whose tests change. A new file that also holds code stays whole with the fix, as its tests have no
 * place without it.
 */
export async function findInlineTests(git: Git, span: Span, paths: readonly string[]): Promise<Halves[]> {
  const changed = paths.filter((path) => path.endsWith('.rs'));
  const sources = changed.filter((path) => classifyPath(path) === 'code');
  if (sources.length === 0) return [];
  const base = await readVersion(await readTree(git, span.baseCommit), changed);
  const result = await readVersion(await readTree(git, span.resultCommit), changed);
  const found: Halves[] = [];
  for (const path of sources) {
    const before = base.texts.get(path);
    const after = result.texts.get(path);
    if (holdsNoCode(base, path) && holdsNoCode(result, path)) {
      found.push({ path, tests: after ?? '', code: before ?? '', isTestsOnly: true });
    } else if (before !== undefined && after !== undefined) {
      const { tests, code } = halvesOf(before, after);
      if (tests !== before) found.push({ path, tests, code, isTestsOnly: code === before && tests === after });
    }
  }
  return found;
}

interface Version {
  texts: Map<string, string>;
  modules: ModuleFile[];
}

/** The changed files at one commit, and those that may declare them. */
async function readVersion(tree: Tree, changed: string[]): Promise<Version> {
  const texts = new Map<string, string>();
  for (const path of new Set([...changed, ...changed.flatMap(filesAbove)])) {
    const bytes = await tree.read(path);
    if (bytes) texts.set(path, bytes.toString('latin1'));
  }
  return { texts, modules: [...texts].flatMap(([path, text]) => moduleFilesOf(path, text)) };
}

function holdsNoCode({ texts, modules }: Version, path: string): boolean {
  const text = texts.get(path);
  return text === undefined || isInTestModule(path, modules) || isTestFile(text);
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
  const testsTree = await treeWith(git, baseCommit, path, Buffer.from(tests, 'latin1'));
  const codeTree = await treeWith(git, baseCommit, path, Buffer.from(code, 'latin1'));
  const wholeTree = await treeWith(git, baseCommit, path, whole);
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
