import { posix } from 'node:path';
import type { Tree } from '../../../core/util/tree.ts';
import { readManifest } from '../manifest.ts';

export interface Manifest {
  name?: string;
  scripts: Map<string, string>;
  config: Map<string, string>;
  dependencies: Set<string>;
  keys: Set<string>;
}

/** By folder; `.` is the root. */
export type Packages = ReadonlyMap<string, Manifest>;

export interface Project {
  packages: Packages;
  /** The files of the base commit, and the touched tests. */
  paths: string[];
  testFiles: string[];
}

const NOT_A_PACKAGE = /(^|\/)(node_modules|fixtures?|__fixtures__|__tests__|__mocks__)\//;

export async function readPackages(tree: Tree): Promise<Packages> {
  const packages = new Map<string, Manifest>();
  for (const path of tree.paths) {
    if (posix.basename(path) !== 'package.json' || NOT_A_PACKAGE.test(path)) continue;
    const manifest = await readManifest(tree, posix.dirname(path));
    if (!manifest) continue;
    packages.set(posix.dirname(path), {
      name: manifest.name,
      scripts: new Map(Object.entries(manifest.scripts ?? {})),
      config: new Map(Object.entries(manifest.config ?? {})),
      dependencies: new Set(Object.keys({ ...manifest.dependencies, ...manifest.devDependencies })),
      keys: new Set(Object.keys(manifest)),
    });
  }
  return packages;
}

/** The folders of the packages that hold a path, nearest first. */
export function ownersOf(path: string, packages: Packages): string[] {
  const folder = posix.dirname(path);
  return [
    ...(packages.has(folder) ? [folder] : []),
    ...(folder === path || folder === '.' ? [] : ownersOf(folder, packages)),
  ];
}

/** Whether code in a folder can count on a package, through its own manifest or one above it. */
export function dependsOn(packages: Packages, folder: string, name: string): boolean {
  const owners = ownersOf(posix.join(folder, 'package.json'), packages);
  return owners.some((owner) => packages.get(owner)?.dependencies.has(name));
}
