import { posix } from 'node:path';
import { unique, without } from '../../core/util/text.ts';
import { fileIn, nearestWith, readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';

/** The one package that a pull request is about. */
export interface Package {
  folder: string;
  /** The manifest's path, or nothing where it has none. */
  path: string;
  /** The manifest at the base, and with the fix. */
  atBase: string;
  withFix: string;
  /** A path in its folder, from the repository's root. */
  at(name: string): string;
}

/** The package that holds the touched tests or, failing that, the fix. */
export async function packageOf(project: Project, manifestNames: readonly string[]): Promise<Package> {
  const { base, merged, testFiles, fixFiles } = project;
  const folder = [...testFiles, ...fixFiles].map((file) => nearestWith(base, manifestNames, file)).find(Boolean) ?? '.';
  const path = fileIn(base, folder, manifestNames) ?? '';
  const atBase = (await readText(base, path)) ?? '';
  const withFix = (await readText(merged, path)) ?? atBase;
  return { folder, path, atBase, withFix, at: (name) => posix.join(folder, name) };
}

/** What `read` finds in a package's manifest in either state, and those that only the fix brings. */
export function declaredIn({ atBase, withFix }: Pick<Package, 'atBase' | 'withFix'>, read: (text: string) => string[]) {
  const before = read(atBase);
  const all = unique([...before, ...read(withFix)]).sort();
  return { all, added: without(all, before) };
}
