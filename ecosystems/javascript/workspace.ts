import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { folderPath, readData, type Tree } from '../../core/util/tree.ts';
import { dependenciesOf, manifestPath, readManifest, type Manifest } from './manifest.ts';

/** A folder in which a package manager is run, with every package that it installs for. */
export interface Workspace {
  root: string;
  rootManifest: Manifest;
  /** By folder, the root included. */
  manifests: Map<string, Manifest>;
  /** Its members are known only to Lerna, whose `bootstrap` links them as a workspace does. */
  isBootstrapped: boolean;
}

const PnpmWorkspace = z.object({ packages: z.array(z.string()) });
const Lerna = z.object({ packages: z.array(z.string()).catch(['packages/*']) });

/** The workspaces that cover these folders, outermost first. The repository's root counts, as it often holds tools. */
export async function workspacesFor(tree: Tree, folders: readonly string[]): Promise<Workspace[]> {
  const workspaces: Workspace[] = [];
  for (const folder of new Set(folders.flatMap(ancestorsOf))) {
    if (workspaces.some(({ manifests }) => manifests.has(folder))) continue;
    const rootManifest = await readManifest(tree, folder);
    if (rootManifest) workspaces.push(await readWorkspace(tree, folder, rootManifest));
  }
  return workspaces;
}

function ancestorsOf(folder: string): string[] {
  return folder === posix.dirname(folder) ? ['.'] : [...ancestorsOf(posix.dirname(folder)), folder];
}

async function readWorkspace(tree: Tree, root: string, rootManifest: Manifest): Promise<Workspace> {
  const manifests = new Map([[root, rootManifest]]);
  async function add(folder: string) {
    const manifest = manifests.has(folder) ? undefined : await readManifest(tree, folder);
    if (manifest) manifests.set(folder, manifest);
  }

  const pnpm = await readData(tree, posix.join(root, 'pnpm-workspace.yaml'), parseYaml, PnpmWorkspace);
  const { workspaces } = rootManifest;
  const declared = pnpm?.packages ?? (Array.isArray(workspaces) ? workspaces : workspaces?.packages);
  const lerna = declared ? undefined : await readData(tree, posix.join(root, 'lerna.json'), JSON.parse, Lerna);
  const globs = declared ?? lerna?.packages ?? [];
  const patterns = (negated: boolean) =>
    globs
      .filter((glob) => glob.startsWith('!') === negated)
      .map((glob) => manifestPath(posix.join(root, glob.replace(/^!/, ''))));
  const isMember = picomatch(patterns(false), { ignore: [...patterns(true), '**/node_modules/**'] });
  for (const path of tree.paths.filter((each) => isMember(each))) await add(posix.dirname(path));

  const members = [...manifests.keys()].slice(1).map((folder) => posix.relative(root, folder));
  // After `lerna link convert`, the root depends on each member by its path, and the package manager links them.
  const linked = localDependencies(root, rootManifest);
  const isBootstrapped = lerna !== undefined && members.some((each) => !linked.includes(posix.join(root, each)));
  if (isBootstrapped) manifests.set(root, { ...rootManifest, private: true, workspaces: members });

  // Iterating a Map also visits what is added on the way.
  for (const [folder, manifest] of manifests) for (const path of localDependencies(folder, manifest)) await add(path);
  return { root, rootManifest, manifests, isBootstrapped };
}

/** The folders and tarballs of the repository that a package depends on by path. */
export function localDependencies(folder: string, manifest: Manifest): string[] {
  return dependenciesOf(manifest).flatMap(([, range]) => localPath(folder, range) ?? []);
}

export function localPath(folder: string, range: string): string | undefined {
  const path = /^(?:file:|link:|portal:|(?=\.\.?(?:\/|$)))(.+)/.exec(range)?.[1];
  return path && folderPath(folder, path);
}

export function withManifests(workspace: Workspace, edit: (manifest: Manifest, folder: string) => Manifest): Workspace {
  const manifests = [...workspace.manifests].map(([folder, manifest]) => [folder, edit(manifest, folder)] as const);
  return { ...workspace, manifests: new Map(manifests) };
}
