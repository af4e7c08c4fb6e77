import { classifyPath } from '../../core/domain/files/paths.ts';
import type { Tree } from '../../core/util/tree.ts';
import type { InlineTests, ReadTrees } from '../ecosystem.ts';
import { isRustSource } from './files.ts';
import { halvesOf, isTestFile } from './inline-tests.ts';
import { filesAbove, isInTestModule, moduleFilesOf, type ModuleFile } from './test-modules.ts';

/**
 * The Rust files whose tests change. A new file that also holds code stays whole with the fix, as its tests have no
 * place without it.
 */
export async function findInlineTests(paths: readonly string[], readTrees: ReadTrees): Promise<InlineTests[]> {
  const changed = paths.filter(isRustSource);
  const sources = changed.filter((path) => classifyPath(path) === 'code');
  if (sources.length === 0) return [];
  const trees = await readTrees();
  const base = await readVersion(trees.base, changed);
  const result = await readVersion(trees.merged, changed);
  const found: InlineTests[] = [];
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
