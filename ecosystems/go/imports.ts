import { posix } from 'node:path';
import { groupBy } from '../../core/util/groups.ts';
import { captures, unique } from '../../core/util/text.ts';
import { folderPath, isUnder, nearestWith, readText } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import type { Files } from '../shared/plan.ts';
import { files as rules } from './files.ts';
import { requirementsIn } from './modules.ts';

/** An import as gofmt writes it. */
const IMPORT = '^(import |\t)([A-Za-z0-9_.]+ )?"[^" ]+"';
const CONSTRAINT = '^// ?(go:build|[+]build) ';
/** Go ignores these files, or builds them only for other systems. */
const NOT_BUILT = /(^|\/)([_.]|testdata\/)|_(windows|darwin|js|wasm|plan9|\w*bsd|solaris)(_test)?\.go$/;
/** They all go on one command line. */
const MAX_PACKAGES = 500;

/** A file's import of a package that is not in the standard library. */
export interface Import {
  path: string;
  imported: string;
}

export function isImportPath(path: string): boolean {
  return path.length < 200 && /^\w[\w-]*(\.[\w-]+)+(\/\w[\w.~+-]*)*$/.test(path);
}

export const isVendored = (path: string) => /(^|\/)(vendor|Godeps)\//.test(path);
const isOwnImport = ({ path, imported }: Import) =>
  !NOT_BUILT.test(path) && !isVendored(path) && isImportPath(imported);

export async function importsAtBase(project: Project): Promise<Import[]> {
  const lines = await project.grep(`${IMPORT} *(//.*)?\r?$`, '.go');
  return lines.map(({ path, line }) => ({ path, imported: line.split('"')[1] ?? '' })).filter(isOwnImport);
}

/** The imports of the files that the pull request changes, as it leaves them. */
export async function importsOfChange({ merged, testFiles, fixFiles }: Project): Promise<Import[]> {
  const imports: Import[] = [];
  for (const path of [...testFiles, ...fixFiles].filter((each) => each.endsWith('.go') && !isVendored(each))) {
    const found = rules.imports.importsIn((await readText(merged, path)) ?? '');
    imports.push(...found.map((each) => ({ path, imported: each.path })));
  }
  return imports.filter(isOwnImport);
}

/**
 * The other modules' packages that the tests in these folders import, directly or through the module's own packages.
 * A folder may end in `...`, as for `go`. It may miss some, which the task layer then compiles.
 */
export async function importedPackages(project: Project, module: string, files: Files, folders: readonly string[]) {
  const manifest = files.get(posix.join(module, 'go.mod'))?.toString() ?? '';
  const [name = ''] = captures(manifest, /^module\s+"?([^\s"]+)/gm);
  // Their sources are not in the dependency layer.
  const local = [name, ...captures(manifest, /(\S+)(?:\s+v\S+)?\s*=>\s*"?\./g)];
  const required = requirementsIn(files).map((line) => line.replace(/\s.*/, ''));

  const found = await project.grep(`${IMPORT}|${CONSTRAINT}`, '.go');
  // A tools.go imports whole programs, behind a constraint.
  const constrained = new Set(found.filter(({ line }) => line.startsWith('/')).map(({ path }) => path));
  const built = found.filter(({ path }) => !constrained.has(path) && !NOT_BUILT.test(path));
  const byFolder = groupBy(built, ({ path }) => posix.dirname(path));

  const isOwn = (folder: string) => nearestWith(project.base, ['go.mod'], posix.join(folder, 'go.mod')) === module;
  const matches = (pattern: string, folder: string) =>
    pattern.endsWith('...') ? isUnder(folder, posix.dirname(pattern)) : folder === folderPath(pattern);
  const tested = new Set(
    [...byFolder.keys()].filter((each) => folders.some((pattern) => matches(pattern, each)) && isOwn(each)),
  );
  const reached = new Set(tested);
  const packages = [] as string[];
  for (const folder of reached) {
    for (const { path, line } of byFolder.get(folder) ?? []) {
      if (path.endsWith('_test.go') && !tested.has(folder)) continue;
      const [, imported = ''] = line.split('"');
      if (isUnder(imported, name)) reached.add(posix.join(module, posix.relative(name, imported)));
      else packages.push(imported);
    }
  }
  const isIn = (modules: string[], path: string) => modules.some((each) => isUnder(path, each));
  return unique(packages)
    .filter((path) => isImportPath(path) && isIn(required, path) && !isIn(local, path))
    .sort()
    .slice(0, MAX_PACKAGES);
}
