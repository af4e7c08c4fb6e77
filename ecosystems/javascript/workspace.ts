import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { readData, type Tree } from '../../core/util/tree.ts';
import { dependenciesOf, manifestPath, readManifest, type Manifest } from './manifest.ts';

/** A folder in which a package manager is run, with every package that it installs for. */
export interface Workspace {
  root: string;
  rootManifest: Manifest;
  /** By folder, the root included. */
  manifests: Map<string, Manifest>;
}

const PnpmWorkspace = z.object({ packages: z.array(z.string()) });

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
  const globs = pnpm?.packages ?? (Array.isArray(workspaces) ? workspaces : workspaces?.packages) ?? [];
  const patterns = (negated: boolean) =>
    globs
      .filter((glob) => glob.startsWith('!') === negated)
      .map((glob) => manifestPath(posix.join(root, glob.replace(/^!/, ''))));
  const isMember = picomatch(patterns(false), { ignore: [...patterns(true), '**/node_modules/**'] });
  for (const path of tree.paths.filter((each) => isMember(each))) await add(posix.dirname(path));

  // Iterating a Map also visits what is added on the way.
  for (const [folder, manifest] of manifests) for (const path of localDependencies(folder, manifest)) await add(path);
  return { root, rootManifest, manifests };
}

/** The folders and tarballs of the repository that a package depends on by path. */
export function localDependencies(folder: string, manifest: Manifest): string[] {
  return dependenciesOf(manifest).flatMap(([, range]) => {
    const path = /^(?:file:|link:|portal:|(?=\.\.?\/))(.+)/.exec(range)?.[1];
    return path ? [posix.join(folder, path).replace(/\/$/, '')] : [];
  });
}
