import { posix } from 'node:path';
import { z } from 'zod';
import { readText, type Tree } from '../../../tree.ts';

const Strings = z
  .record(z.string(), z.unknown())
  .catch({})
  .transform((record) => new Map(Object.entries(record).flatMap(([k, v]) => (typeof v === 'string' ? [[k, v]] : []))));

const Manifest = z
  .looseObject({
    name: z.string().optional().catch(undefined),
    scripts: Strings,
    config: Strings,
    dependencies: Strings,
    devDependencies: Strings,
  })
  .transform((manifest) => ({
    name: manifest.name,
    scripts: manifest.scripts,
    config: manifest.config,
    dependencies: new Set([...manifest.dependencies.keys(), ...manifest.devDependencies.keys()]),
    keys: new Set(Object.keys(manifest)),
  }));
export type Manifest = z.infer<typeof Manifest>;

/** By folder; `.` is the root. */
export type Packages = ReadonlyMap<string, Manifest>;

export interface Project {
  packages: Packages;
  /** The files of the base commit, and the touched tests. */
  paths: string[];
  testFiles: string[];
}

const NOT_A_PACKAGE = /(^|\/)(node_modules|fixtures?|__fixtures__|__tests__|__mocks__)\//;

function parseManifest(text: string): Manifest | undefined {
  try {
    return Manifest.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export async function readPackages(tree: Tree): Promise<Packages> {
  const packages = new Map<string, Manifest>();
  for (const path of tree.paths) {
    if (posix.basename(path) !== 'package.json' || NOT_A_PACKAGE.test(path)) continue;
    const manifest = parseManifest((await readText(tree, path)) ?? '');
    if (manifest) packages.set(posix.dirname(path), manifest);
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
