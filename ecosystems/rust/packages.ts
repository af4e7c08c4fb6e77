// Which workspace a pull request is about, and which of its packages are tested.
import { posix } from 'node:path';
import { isInScope } from '../../core/grading/scope.ts';
import { unique } from '../../core/util/text.ts';
import { foldersAbove, nearestWith } from '../../core/util/tree.ts';
import type { Given, Project } from '../ecosystem.ts';
import { optionValues } from '../shared/ci/test-call.ts';
import { isRustSource } from './files.ts';
import { workspaceOf, type Workspace } from './manifests.ts';

/** A larger workspace takes too long to compile for the sake of tests that the fix hardly reaches. */
const MAX_PACKAGES = 4;

/** Where Cargo looks for the first file of a library, a binary or an integration test. */
export function isProgramRoot(path: string): boolean {
  const isRoot = /(^|\/)(lib|main|(tests|src\/bin)\/[^/]+)\.rs$/.test(path);
  return isRoot && !/(^|\/)(examples|benches|fuzz|vendor)\/|(^|\/)tests\/.+\/src\/|\/mod\.rs$/.test(path);
}

/** The workspace of the touched tests if it builds the fix too, and else that of the fix. */
export async function touchedWorkspace({ base, testFiles, fixFiles }: Project): Promise<Workspace | undefined> {
  const packagesOf = (files: readonly string[]) =>
    unique(files.flatMap((file) => nearestWith(base, ['Cargo.toml'], file) ?? []));
  const isAside = (folder: string) => Number(/(^|\/)(examples?|benches|fuzz)(\/|$)/.test(folder));
  const fixed = packagesOf(fixFiles.filter(isRustSource)).sort((a, b) => isAside(a) - isAside(b));
  // A fixture can be a package that depends on the fixed one, but it has no tests of its own.
  const tests = testFiles.filter((path) => {
    const folder = nearestWith(base, ['Cargo.toml'], path) ?? '.';
    return isRustSource(path) && (fixFiles.includes(path) || posix.relative(folder, path).includes('test'));
  });
  for (const folder of packagesOf(tests)) {
    const workspace = await workspaceOf(base, folder);
    if (fixed.some((each) => workspace?.manifests.has(each))) return workspace;
  }
  return workspaceOf(base, [...fixed, ...packagesOf(testFiles)][0] ?? '.');
}

/** The folders of the packages that hold these files. */
export function packagesHolding({ manifests }: Workspace, files: readonly string[]): string[] {
  return unique(files.flatMap((file) => foldersAbove(file).find((folder) => manifests.get(folder)?.package) ?? []));
}

interface Setting {
  workspace: Workspace;
  withFix: Workspace;
  inCi: readonly string[];
  only: Given['only'];
  repairs: readonly string[];
}

/** Cargo's options that select the packages, and their folders if tests are left out that the scope has. */
export function selectPackages(project: Project, { workspace, withFix, inCi, only, repairs }: Setting) {
  const { merged, testFiles, fixFiles } = project;
  const nameOf = (folder: string) => workspace.manifests.get(folder)?.package?.name ?? [];
  const all = [...workspace.manifests.keys()].filter((folder) => nameOf(folder).length > 0);
  const withTests = packagesHolding(withFix, testFiles);
  const last = repairs.findLast((name) => name === 'touched-packages' || name === 'whole-workspace');
  // Any package's tests may read data that lies outside all of them.
  const isLarge = all.length > MAX_PACKAGES && withTests.length > 0;
  const isTouchedOnly = last ? last === 'touched-packages' : isLarge;
  const fixed = packagesHolding(withFix, fixFiles.filter(isRustSource));
  const inScope = packagesHolding(
    withFix,
    merged.paths.filter((path) => isProgramRoot(path) && isInScope(path, only)),
  );
  const others = !isTouchedOnly
    ? inScope
    : last && withTests.length > 0
      ? []
      : fixed.filter((folder) => all.includes(folder));
  const folders = unique([...withTests, ...others]);
  const names = folders.flatMap(nameOf).sort();
  // A package that the pull request adds cannot be named before it is there.
  const isNarrow =
    (isTouchedOnly || Boolean(only && !last)) && names.length > 0 && withTests.every((folder) => all.includes(folder));
  if (isNarrow) {
    // Only the long spelling is accepted by every version.
    return {
      flags: names.map((name) => `--package=${name}`),
      folders,
      testedPackages: isTouchedOnly ? folders : undefined,
    };
  }
  const touchedNames = [...withTests, ...fixed].flatMap(nameOf);
  const excluded = optionValues(inCi, '--exclude').filter(
    (name) => all.flatMap(nameOf).includes(name) && !touchedNames.includes(name),
  );
  const kept = all.filter((folder) => !excluded.some((name) => name === nameOf(folder)));
  return {
    flags: ['--all', ...excluded.map((name) => `--exclude=${name}`)],
    folders: kept,
    testedPackages: excluded.length > 0 ? kept : undefined,
  };
}
