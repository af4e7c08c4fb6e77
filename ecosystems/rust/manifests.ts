import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseToml, stringify } from 'smol-toml';
import { z } from 'zod';
import { folderPath, foldersAbove, isUnder, lenient, readData, type Tree } from '../../core/util/tree.ts';
import type { Files } from '../shared/plan.ts';

const Names = z.array(z.string()).catch([]);
const Package = z.looseObject({
  name: lenient(z.string()),
  edition: lenient(z.string()),
  'rust-version': lenient(z.string()),
});

const Manifest = z.looseObject({
  package: lenient(z.looseObject({ name: lenient(z.string()) })),
  workspace: lenient(z.looseObject({ members: Names, exclude: Names })),
  lib: lenient(z.object({ 'proc-macro': lenient(z.boolean()) })),
  profile: lenient(z.object({ dev: z.unknown().optional(), test: z.unknown().optional() })),
  features: lenient(z.record(z.string(), Names)),
  test: lenient(z.array(z.object({ name: z.string(), path: lenient(z.string()), 'required-features': Names }))),
});
export type Manifest = z.infer<typeof Manifest>;

export interface Workspace {
  root: string;
  /** Its members and their path dependencies, by folder. */
  manifests: Map<string, Manifest>;
}

export const manifestPath = (folder: string) => posix.join(folder, 'Cargo.toml');
export const readManifest = (tree: Tree, folder: string) => readData(tree, manifestPath(folder), parseToml, Manifest);

/** The workspace that a package belongs to, which may be the package alone. */
export async function workspaceOf(tree: Tree, folder: string): Promise<Workspace | undefined> {
  for (const root of foldersAbove(manifestPath(folder))) {
    const workspace = (await readManifest(tree, root))?.workspace && (await readWorkspace(tree, root));
    const excluded = workspace?.manifests.get(root)?.workspace?.exclude.map((name) => posix.join(root, name, '.'));
    if (workspace?.manifests.has(folder) && !excluded?.includes(folder)) return workspace;
  }
  const alone = await readWorkspace(tree, folder);
  return alone.manifests.has(folder) ? alone : undefined;
}

export async function readWorkspace(tree: Tree, root: string): Promise<Workspace> {
  const manifests = new Map<string, Manifest>();
  const all = tree.paths.filter((path) => posix.basename(path) === 'Cargo.toml').map((path) => posix.dirname(path));
  const folders = new Set([root]);
  for (const folder of folders) {
    const manifest = await readManifest(tree, folder);
    if (!manifest) continue;
    manifests.set(folder, manifest);
    const inFolder = (path: string) => folderPath(folder, path);
    const isMember = picomatch(manifest.workspace?.members.map(inFolder) ?? []);
    const excluded = manifest.workspace?.exclude.map(inFolder) ?? [];
    const members = all.filter((other) => isMember(other) && !excluded.some((each) => isUnder(other, each)));
    const named = manifest.workspace?.members.map(inFolder) ?? [];
    for (const each of [...members, ...named, ...dependencyPaths(manifest).map(inFolder)]) folders.add(each);
  }
  return { root, manifests };
}

/** The parts that say what a package depends on. */
function dependencyTables(manifest: Manifest): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(manifest).filter(([key]) => /dependencies$|^(target|patch|replace|features|workspace)$/.test(key)),
  );
}

function hasBuildDependencies(manifest: Manifest): boolean {
  return /"build[-_]dependencies"/.test(JSON.stringify(dependencyTables(manifest)));
}

function dependencyPaths(manifest: Manifest): string[] {
  const pathsIn = (value: unknown): string[] =>
    Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, item]: [string, unknown]) =>
      key === 'path' && typeof item === 'string' ? [item] : pathsIn(item),
    );
  return pathsIn(dependencyTables(manifest));
}

/** One line for each dependency, to tell what a change adds. */
export function dependenciesIn({ manifests }: Workspace): string[] {
  const linesIn = (table: object): string[] =>
    Object.entries(table).flatMap(([key, value]: [string, unknown]) => {
      if (typeof value !== 'object' || value === null) return [];
      if (!key.endsWith('dependencies')) return linesIn(value);
      const fromRegistry = Object.entries(value).filter(
        ([, spec]: [string, unknown]) => dependencyPaths({ dependencies: { spec } }).length === 0,
      );
      return fromRegistry.map(([name, spec]) => `${name} ${JSON.stringify(spec)}`);
    });
  return [...manifests.values()].flatMap((manifest) => linesIn(dependencyTables(manifest)));
}

/** Whether a package's library needs a crate, whatever its features and platform. */
export function requires({ dependencies }: Manifest, name: string): boolean {
  const Dependencies = z.record(z.string(), z.object({ optional: z.boolean() }).catch({ optional: false })).catch({});
  return Dependencies.parse(dependencies)[name]?.optional === false;
}

/** The `edition` and `rust-version` of each package, or of the workspace that it takes them from. */
export function requirementsOf({ manifests }: Workspace) {
  return [...manifests].flatMap(([folder, manifest]) =>
    [manifest.package, manifest.workspace?.package].map((fields) => ({
      ...Package.safeParse(fields).data,
      source: manifestPath(folder),
    })),
  );
}

/** No real package has this source, so Cargo never takes what was built from it for the package's own. */
const STUB = 'taskmill-stub.rs';

/**
 * Enough of a workspace for Cargo to resolve, download and compile its dependencies: each package is an empty library.
 */
export async function skeletonOf(
  tree: Tree,
  { root, manifests }: Workspace,
  { withLockfile, rustVersion }: { withLockfile: boolean; rustVersion: string },
): Promise<Files> {
  const files: Files = new Map();
  for (const [folder, manifest] of manifests) {
    const { name, version, resolver, edition, workspace } = manifest.package ?? {};
    const own = manifest.package && {
      package: {
        name,
        version,
        resolver,
        edition,
        workspace,
        'rust-version': rustVersion,
        build: hasBuildDependencies(manifest) && STUB,
      },
      lib: { path: STUB, 'proc-macro': manifest.lib?.['proc-macro'] },
    };
    files.set(manifestPath(folder), stringify({ ...own, ...dependencyTables(manifest), profile: manifest.profile }));
    if (own) files.set(posix.join(folder, STUB), '#[allow(dead_code)]\nfn main() {}\n');
  }
  const lockfile = withLockfile && (await tree.read(posix.join(root, 'Cargo.lock')));
  return lockfile ? files.set(posix.join(root, 'Cargo.lock'), lockfile) : files;
}
