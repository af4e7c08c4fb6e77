// The files of the dependency layer. They hold only what installation reads, so that many commits share one layer.
import { posix } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../../core/util/json.ts';
import { readData, readText, type Tree } from '../../core/util/tree.ts';
import { dependenciesOf, DEPENDENCY_FIELDS, manifestPath, readManifest, type Manifest } from './manifest.ts';
import type { PackageManager } from './package-manager.ts';
import { localDependencies, type Workspace } from './workspace.ts';

const INSTALL_FIELDS = [
  ...['name', 'private', 'workspaces', 'bin', ...DEPENDENCY_FIELDS, 'peerDependencies', 'peerDependenciesMeta'],
  ...['dependenciesMeta', 'installConfig', 'overrides', 'resolutions', 'pnpm'],
];

const SUPPORT_FILES: Record<PackageManager['name'], RegExp | undefined> = {
  npm: undefined,
  yarn: undefined,
  berry: /^(\.yarnrc\.yml|\.yarn\/(releases|plugins|patches)\/.+|patches\/.+)$/,
  pnpm: /^(pnpm-workspace\.yaml|\.?pnpmfile\.c?js|patches\/.+)$/,
};

/** Settings that point at a registry or token that we lack, or that would refuse our way of installing. */
const UNWANTED_NPMRC = /^\s*(\/\/|_auth|always-auth|[^=]*registry|engine-strict|package-lock|use-node-version)|\$\{/;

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
  const isRemote = (range: string) => /^(git|https?:|bitbucket:|[\w-]+\/[\w.-]+(#|$))/.test(range);
  const manifests = [...workspace.manifests].map(([folder, manifest]): [string, Manifest] => {
    const kept = Object.entries(manifest.devDependencies ?? {}).filter(([, range]) => !isRemote(range));
    return [folder, { ...manifest, devDependencies: manifest.devDependencies && Object.fromEntries(kept) }];
  });
  return { ...workspace, manifests: new Map(manifests) };
}

export async function installFiles(tree: Tree, lockTree: Tree, workspace: Workspace, manager: PackageManager) {
  const files = new Map<string, Buffer | undefined>();
  const ranges = [...workspace.manifests.values()].flatMap(dependenciesOf);
  for (const [folder, manifest] of workspace.manifests) {
    const isAskedFor = ranges.some(([name, range]) => name === manifest.name && !/^workspace:[*^~]$/.test(range));
    const isMember = folder !== workspace.root && (manager.name === 'npm' || manager.name === 'yarn');
    const fields = isAskedFor || isMember ? ['version', ...INSTALL_FIELDS] : INSTALL_FIELDS;
    files.set(manifestPath(folder), json(Object.fromEntries(fields.map((field) => [field, manifest[field]]))));
    for (const tarball of localDependencies(folder, manifest)) files.set(tarball, await tree.read(tarball));
  }
  for (const path of tree.paths) {
    if (SUPPORT_FILES[manager.name]?.test(posix.relative(workspace.root, path))) files.set(path, await tree.read(path));
  }

  const npmrc = posix.join(workspace.root, '.npmrc');
  const settings = (await readText(tree, npmrc))?.split('\n').filter((line) => !UNWANTED_NPMRC.test(line));
  if (settings?.join('').trim()) files.set(npmrc, Buffer.from(settings.join('\n')));

  if (manager.lockfile) {
    const reduced = manager.name === 'npm' ? await reducedNpmLock(lockTree, manager.lockfile) : undefined;
    files.set(manager.lockfile, reduced ?? (await lockTree.read(manager.lockfile)));
  }
  return [...files].flatMap(([path, content]) => (content ? [{ path, content }] : []));
}

const NpmLock = z.looseObject({ packages: z.record(z.string(), z.looseObject({})).optional() });

/** Without `resolved`, npm takes a package from our registry, and not from whichever mirror its author used. */
async function reducedNpmLock(tree: Tree, path: string): Promise<Buffer | undefined> {
  const isFromRegistry = (url: unknown) => typeof url === 'string' && /^https?:.*\/(-|download)\/.+\.tgz/.test(url);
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
