import { posix } from 'node:path';
import { byDistance } from '../../core/grading/suite.ts';
import { isInScope } from '../../core/grading/scope.ts';
import { unique, without } from '../../core/util/text.ts';
import { isUnder, nearestWith } from '../../core/util/tree.ts';
import type { Given, Project } from '../ecosystem.ts';

/** Go takes no package from these folders, and a go.mod in them is a test's data. */
const IGNORED = /(^|\/)(vendor|testdata|[_.][^/]*)\/.*/;

export const isTestSource = (path: string) => path.endsWith('_test.go') && !/(^|\/)(vendor|testdata)\//.test(path);

/** The modules of the touched tests or, failing that, of the fix. None in a project from before modules. */
export function touchedModules({ base, testFiles, fixFiles }: Project): string[] {
  const modulesOf = (files: readonly string[]) =>
    unique(
      files.flatMap((file) => nearestWith(base, ['go.mod'], file.replace(/(^|\/)testdata\/.*/, '$1testdata')) ?? []),
    );
  // Without tests in Go, the touched files are data for the tests of the code that is fixed.
  const lists = [testFiles.filter(isTestSource), fixFiles.filter((path) => path.endsWith('.go')), testFiles];
  return (
    lists
      .map(modulesOf)
      .find(({ length }) => length > 0)
      ?.sort() ?? []
  );
}

/** The folders with tests that the pull request touches in a module, and a number of those nearest to them. Empty if that would be all. */
export function nearestPackages(project: Project, module: string, only: Given['only'], others: number): string[] {
  const { merged, testFiles, fixFiles } = project;
  const changed = [...testFiles, ...fixFiles];
  const nested = merged.paths
    .filter((path) => path.endsWith('/go.mod'))
    .map((path) => posix.dirname(path))
    .filter((folder) => folder !== module && isUnder(folder, module));
  const sources = merged.paths.filter(
    (path) => isTestSource(path) && isUnder(path, module) && !nested.some((folder) => isUnder(path, folder)),
  );
  const all = unique(sources.filter((path) => isInScope(path, only)).map((path) => posix.dirname(path)));
  const touched = all.filter((folder) =>
    changed.some((path) => posix.dirname(path.replace(IGNORED, '$1$2')) === folder),
  );
  const rest = without(all, touched).map((folder) => [posix.join(folder, '_test.go')]);
  const near = byDistance(
    rest.filter(([path = '']) => !IGNORED.test(path)),
    changed,
  ).slice(0, others);
  if (near.length === rest.length) return [];
  return [...touched, ...near.flat().map((path) => posix.dirname(path))].sort();
}

/** What `go` calls the packages that a scope runs in a module, as far as the base has them. */
export function patternsOf({ base }: Project, module: string, only: Given['only']): string[] {
  const patterns = (only ?? [module]).flatMap((path) => {
    const isPackage = path.endsWith('.go');
    const folder = isPackage ? posix.dirname(path) : isUnder(module, path) ? module : path;
    const exists = isUnder(folder, module) && base.paths.some((each) => isUnder(each, folder));
    return exists ? patternOf(module, isPackage ? folder : posix.join(folder, '...')) : [];
  });
  return unique(patterns);
}

export const patternOf = (module: string, folder: string) => `./${posix.relative(module, folder)}`;
