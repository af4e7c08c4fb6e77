import { posix } from 'node:path';
import { z } from 'zod';
import { readData, readText, type Tree } from '../../../core/util/tree.ts';
import { readManifest } from '../manifest.ts';

export interface Manifest {
  name?: string;
  scripts: Map<string, string>;
  config: Map<string, string>;
  dependencies: Set<string>;
  keys: Set<string>;
  /** The modules that nyc is configured to load, such as a compiler. */
  nycRequires: string[];
  /** The texts of the test programs that its scripts name, by their paths from its folder. */
  programs: Map<string, string>;
}

/** By folder; `.` is the root. */
export type Packages = ReadonlyMap<string, Manifest>;

export interface Project {
  packages: Packages;
  /** The files of the base commit, and the touched tests. */
  paths: string[];
  testFiles: string[];
  /** The texts of the touched tests, where they are known. */
  texts?: ReadonlyMap<string, string>;
}

const NOT_A_PACKAGE = /(^|\/)(node_modules|fixtures?|__fixtures__|__tests__|__mocks__)\//;

export const TEST_PROGRAM = /(^|[/._-])(tests?|specs?|jasmine|mocha|karma)([/._-]|$)/;

const Nyc = z.object({ require: z.union([z.string().transform((name) => [name]), z.array(z.string())]) });

async function readNycRequires(tree: Tree, folder: string, inManifest: unknown): Promise<string[]> {
  let settings = Nyc.safeParse(inManifest).data;
  for (const name of ['.nycrc', '.nycrc.json'])
    settings ??= await readData(tree, posix.join(folder, name), JSON.parse, Nyc);
  return settings?.require ?? [];
}

async function readPrograms(tree: Tree, folder: string, scripts: string[]): Promise<Map<string, string>> {
  const programs = new Map<string, string>();
  const named = scripts.flatMap((script) => script.match(/(?<=\b(?:node|tsx) (?:[^&|;]* )?)[\w./-]+/g) ?? []);
  for (const word of new Set(named.filter((each) => TEST_PROGRAM.test(each)))) {
    const path = [word, `${word}.js`, `${word}/index.js`]
      .map((name) => posix.join(folder, name))
      .find((each) => tree.paths.includes(each));
    if (path) programs.set(posix.normalize(word), (await readText(tree, path)) ?? '');
  }
  return programs;
}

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
      nycRequires: await readNycRequires(tree, posix.dirname(path), manifest.nyc),
      programs: await readPrograms(tree, posix.dirname(path), Object.values(manifest.scripts ?? {})),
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
