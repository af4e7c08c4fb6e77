// The files of the dependency layer. They hold only what installation reads, so that many commits share one layer.
import { posix } from 'node:path';
import { parse as parseYaml, stringify as toYaml } from 'yaml';
import { z } from 'zod';
import { parseJson } from '../../core/util/json.ts';
import { readData, readText, type Tree } from '../../core/util/tree.ts';
import { isRegistryAddress } from './install/lockfiles/format.ts';
import { remoteOf } from './install/specs.ts';
import { dependenciesOf, DEPENDENCY_FIELDS, manifestPath, readManifest, strings, type Manifest } from './manifest.ts';
import type { PackageManager } from './package-manager.ts';
import { localDependencies, withManifests, type Workspace } from './workspace.ts';

const INSTALL_FIELDS = [
  ...['name', 'private', 'workspaces', 'bin', ...DEPENDENCY_FIELDS, 'peerDependencies', 'peerDependenciesMeta'],
  ...['dependenciesMeta', 'installConfig', 'overrides', 'resolutions', 'pnpm'],
];

const SUPPORT_FILES: Record<PackageManager['name'], RegExp | undefined> = {
  npm: undefined,
  yarn: undefined,
  berry: /^(\.yarn\/(releases|plugins|patches)\/.+|patches\/.+)$/,
  pnpm: /^(pnpm-workspace\.yaml|\.?pnpmfile\.c?js|patches\/.+)$/,
};

/** Settings that point at a registry or token that we lack, or that would refuse our way of installing. */
const UNWANTED_NPMRC = /^\s*(\/\/|_auth|always-auth|[^=]*registry|engine-strict|package-lock|use-node-version)|\$\{/;

const UNWANTED_YARNRC =
  /^(npm(Scopes|Registr|A)|supportedArchitectures|enable(HardenedMode|Network|OfflineMode|ImmutableCache)|https?Proxy)/;

/** Of a package.json's text. A release or a new script leaves it as it was. */
export function installedPartOf(text: string): string {
  const manifest = parseJson(z.looseObject({}), text);
  return manifest ? JSON.stringify(INSTALL_FIELDS.map((field) => manifest[field])) : text;
}

/** Adds the packages that only the merged tree asks for. Nothing is removed or upgraded: the base must still run. */
export async function withAddedPackages(workspace: Workspace, merged: Tree) {
  const members = new Set([...workspace.manifests.values()].map(({ name }) => name));
  const manifests = new Map<string, Manifest>();
  const added: string[] = [];
  for (const [folder, before] of workspace.manifests) {
    const after = await readManifest(merged, folder);
    const manifest = { ...before };
    const known = new Set(dependenciesOf(before).map(([name]) => name));
    for (const field of DEPENDENCY_FIELDS) {
      for (const [name, range] of Object.entries(after?.[field] ?? {})) {
        const needsLaterSource = /^(workspace:|file:|link:|portal:|catalog:|\.)/.test(range) && !members.has(name);
        if (known.has(name) || needsLaterSource) continue;
        manifest[field] = { ...manifest[field], [name]: range };
        added.push(name);
      }
    }
    manifests.set(folder, manifest);
  }
  return { workspace: { ...workspace, manifests }, added };
}

export function withRegistryPackagesOnly(workspace: Workspace): Workspace {
  return withManifests(workspace, (manifest) => {
    const kept = Object.entries(manifest.devDependencies ?? {}).filter(([, range]) => !remoteOf(range));
    return { ...manifest, devDependencies: manifest.devDependencies && Object.fromEntries(kept) };
  });
}

export async function installFiles(tree: Tree, lockTree: Tree, workspace: Workspace, manager: PackageManager) {
  const files = new Map<string, Buffer | undefined>();
  const ranges = [...workspace.manifests.values()].flatMap(dependenciesOf);
  for (const [folder, manifest] of workspace.manifests) {
    const isAskedFor = ranges.some(([name, range]) => name === manifest.name && !/^workspace:[*^~]$/.test(range));
    const isMember = folder !== workspace.root && (manager.name === 'npm' || manager.name === 'yarn');
    const fields = isAskedFor || isMember ? ['version', ...INSTALL_FIELDS] : INSTALL_FIELDS;
    files.set(manifestPath(folder), json(Object.fromEntries(fields.map((field) => [field, manifest[field]]))));
    if (folder !== workspace.root)
      for (const path of programsOf(folder, manifest)) files.set(path, await placeholderFor(tree, path));
    for (const tarball of localDependencies(folder, manifest)) files.set(tarball, await tree.read(tarball));
  }
  for (const path of tree.paths) {
    if (SUPPORT_FILES[manager.name]?.test(posix.relative(workspace.root, path))) files.set(path, await tree.read(path));
  }

  const npmrc = posix.join(workspace.root, '.npmrc');
  const settings = (await readText(tree, npmrc))?.split('\n').filter((line) => !UNWANTED_NPMRC.test(line));
  if (settings?.join('').trim()) files.set(npmrc, Buffer.from(settings.join('\n')));

  const yarnrc = posix.join(workspace.root, '.yarnrc.yml');
  const berry = manager.name === 'berry' ? await readData(tree, yarnrc, parseYaml, z.looseObject({})) : undefined;
  const kept = Object.entries(berry ?? {}).filter(([name]) => !UNWANTED_YARNRC.test(name));
  if (berry) files.set(yarnrc, Buffer.from(toYaml(Object.fromEntries(kept))));

  if (manager.lockfile) {
    const reduced = manager.name === 'npm' ? await reducedNpmLock(lockTree, manager.lockfile) : undefined;
    files.set(manager.lockfile, reduced ?? (await lockTree.read(manager.lockfile)));
  }
  return [...files].flatMap(([path, content]) => (content ? [{ path, content }] : []));
}

const Programs = z
  .union([z.string().transform((path) => [path]), strings.transform((paths) => Object.values(paths))])
  .catch([]);

function programsOf(folder: string, { bin }: Manifest): string[] {
  return Programs.parse(bin).map((path) => posix.join(folder, path));
}

/** A member's program is linked only if its file exists, and pnpm reads the interpreter from it. */
async function placeholderFor(tree: Tree, path: string): Promise<Buffer | undefined> {
  const text = tree.paths.includes(path) ? await readText(tree, path) : undefined;
  return text === undefined ? undefined : Buffer.from(`${/^#!.*/.exec(text)?.[0] ?? ''}\n`);
}

const NpmLock = z.looseObject({ packages: z.record(z.string(), z.looseObject({})).optional() });

/** Which mirror an author used, and the project's own version, make no difference to what is installed. */
async function reducedNpmLock(tree: Tree, path: string): Promise<Buffer | undefined> {
  const isFromRegistry = (url: unknown) => typeof url === 'string' && isRegistryAddress(url);
  const parse = (text: string): unknown =>
    JSON.parse(text, (key, value: unknown) => (key === 'resolved' && isFromRegistry(value) ? undefined : value));
  const lock = await readData(tree, path, parse, NpmLock);
  delete lock?.version;
  delete lock?.packages?.['']?.version;
  return lock && json(lock);
}

function json(value: unknown): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}
