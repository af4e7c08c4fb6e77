import { languageOf } from '../../core/domain/files/languages.ts';
import { classifyPath, type PathKind } from '../../core/domain/files/paths.ts';
import { sha256 } from '../../core/util/hash.ts';
import type { Tree } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { chooseEcosystem } from '../index.ts';
import { withOwnCommandIfNeeded } from './watch/watcher.ts';

/** Enough to choose the ecosystem and the package. */
const SAMPLE = 20;
/** For a recipe that fetches only once the source is there, these say what it will fetch. */
const PINS = /^[^/]*(\.lock|lock\.json|Package\.resolved|Directory\.Packages\.props)$/;

function nearestTheRoot({ paths }: Tree, kind: PathKind): string[] {
  const depthOf = (path: string) => path.split('/').length;
  const all = paths.filter((path) => classifyPath(path) === kind);
  // Some suites are only scripts or data.
  return (all.some(languageOf) ? all.filter(languageOf) : all).sort((a, b) => depthOf(a) - depthOf(b)).slice(0, SAMPLE);
}

/**
 * A hash of what a commit's dependency layer would be given: its manifests, reduced to what installation needs. The date
 * is fixed, so that only a change of the repository changes it.
 */
export async function dependencyFingerprint(name: string, tree: Tree, date: string): Promise<string> {
  const project: Project = {
    name,
    date,
    base: tree,
    merged: tree,
    submodules: { present: [], missing: [] },
    testFiles: nearestTheRoot(tree, 'test'),
    fixFiles: nearestTheRoot(tree, 'code'),
    lastChanged: () => Promise.resolve(date),
    grep: () => Promise.resolve([]),
    lastTag: () => Promise.resolve(undefined),
  };
  const chosen = chooseEcosystem(project);
  const plan = chosen && (await (await withOwnCommandIfNeeded(chosen, project)).derive(project, [], {}));
  if (!plan || !('recipe' in plan)) return 'none';
  const { ecosystem, systemPackages, dependencies } = plan.recipe;
  if (dependencies.files.length > 0) return sha256(JSON.stringify([ecosystem, dependencies.files]));
  const pins = tree.paths.filter((path) => PINS.test(path)).map(async (path) => sha256((await tree.read(path)) ?? ''));
  return sha256(JSON.stringify([ecosystem, systemPackages, dependencies.install, await Promise.all(pins)]));
}
