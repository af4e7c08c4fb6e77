import { FILE_RULES } from '../../../ecosystems/files.ts';
import { readText, type Tree } from '../../util/tree.ts';
import { classifyPath } from './paths.ts';

const RULES = FILE_RULES.flatMap(({ tests }) => tests?.sharedSuites ?? []);

/** The files among `paths` that hold tests although their paths are those of code. None if any path is a test's. */
export async function findSharedSuites(paths: readonly string[], readTree: () => Promise<Tree>): Promise<string[]> {
  if (paths.some((path) => classifyPath(path) === 'test')) return [];
  const suites: string[] = [];
  let tree: Tree | undefined;
  for (const rule of RULES) {
    for (const path of paths.filter((each) => rule.path.test(each) && classifyPath(each) === 'code')) {
      tree ??= await readTree();
      if (rule.text.test((await readText(tree, path)) ?? '')) suites.push(path);
    }
  }
  return suites;
}
