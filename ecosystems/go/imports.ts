import { posix } from 'node:path';
import { groupBy } from '../../core/util/groups.ts';
import { captures, unique } from '../../core/util/text.ts';
import { isUnder, nearestWith } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import type { Files } from '../shared/plan.ts';
import { requirementsIn } from './modules.ts';

/** An import as gofmt writes it, or a build constraint. */
const LINES = '^(import |\t)([A-Za-z0-9_.]+ )?"[^" ]+"|^// ?(go:build|[+]build) ';
/** Go ignores these files, or builds them only for other systems. */
const NOT_BUILT = /(^|\/)([_.]|testdata\/)|_(windows|darwin|js|wasm|plan9|\w*bsd|solaris)(_test)?\.go$/;
/** They all go on one command line. */
const MAX_PACKAGES = 500;

/**
 * The other modules' packages that the tests in these folders import, directly or through the module's own packages.
 * It may miss some, which the task layer then compiles.
 */
export async function importedPackages(project: Project, module: string, files: Files, folders: readonly string[]) {
  const manifest = files.get(posix.join(module, 'go.mod'))?.toString() ?? '';
  const [name = ''] = captures(manifest, /^module\s+"?([^\s"]+)/gm);
  // Their sources are not in the dependency layer.
  const local = [name, ...captures(manifest, /(\S+)(?:\s+v\S+)?\s*=>\s*"?\./g)];
  const required = requirementsIn(files).map((line) => line.replace(/\s.*/, ''));

  const found = await project.grep(LINES, '.go');
  // A tools.go imports whole programs, behind a constraint.
  const constrained = new Set(found.filter(({ line }) => line.startsWith('/')).map(({ path }) => path));
  const built = found.filter(({ path }) => !constrained.has(path) && !NOT_BUILT.test(path));
  const byFolder = groupBy(built, ({ path }) => posix.dirname(path));

  const isOwn = (folder: string) => nearestWith(project.base, ['go.mod'], posix.join(folder, 'go.mod')) === module;
  const tested = new Set([...byFolder.keys()].filter((each) => folders.some((f) => isUnder(each, f)) && isOwn(each)));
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
    .filter((path) => /^\w[\w./~+-]{0,199}$/.test(path) && isIn(required, path) && !isIn(local, path))
    .sort()
    .slice(0, MAX_PACKAGES);
}
