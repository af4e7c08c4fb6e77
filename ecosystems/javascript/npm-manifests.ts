// npm installs for Bun, whose manifests can say a little more than npm understands.
import { posix } from 'node:path';
import { z } from 'zod';
import { lenient, readText, type Tree } from '../../core/util/tree.ts';
import { DEPENDENCY_FIELDS, strings } from './manifest.ts';
import { withManifests, type Workspace } from './workspace.ts';

export const BUN_LOCKFILES = ['bun.lock', 'bun.lockb'];

const Catalogs = z.object({ catalog: lenient(strings), catalogs: lenient(z.record(z.string(), strings)) }).catch({});
/** A package at the top of `node_modules`, in Bun's text format. */
const LOCKED = /^ {4}"([^"]+)": \["\1@(\d[^"]*)"/gm;

/** Bun itself is needed only if the project's scripts call it. */
export function callsBun({ paths }: Tree, workspaces: Workspace[]): boolean {
  const isForBun = workspaces.some(({ root }) => BUN_LOCKFILES.some((name) => paths.includes(posix.join(root, name))));
  const scripts = workspaces.flatMap(({ manifests }) =>
    [...manifests.values()].flatMap((each) => Object.values(each.scripts ?? {})),
  );
  return isForBun && scripts.some((script) => /\bbunx? /.test(script));
}

/** With catalogs written out, and the versions of `bun.lock` for the root's own dependencies. */
export async function inNpmTerms(tree: Tree, workspace: Workspace, isLocked: boolean): Promise<Workspace> {
  const { root, rootManifest } = workspace;
  const { catalog, catalogs } = { ...Catalogs.parse(rootManifest), ...Catalogs.parse(rootManifest.workspaces) };
  const lock = isLocked ? await readText(tree, posix.join(root, 'bun.lock')) : undefined;
  const locked = new Map([...(lock ?? '').matchAll(LOCKED)].map(([, name, version]) => [name, version]));

  function rangeFor(name: string, range: string, folder: string): string {
    if (range.startsWith('workspace:')) return '*';
    const group = /^catalog:(.*)/.exec(range)?.[1];
    const listed = group === undefined ? undefined : (group ? catalogs?.[group] : catalog)?.[name];
    return (folder === root ? locked.get(name) : undefined) ?? listed ?? range;
  }

  return withManifests(workspace, (manifest, folder) => {
    const fields = [...DEPENDENCY_FIELDS, 'peerDependencies' as const].flatMap((field) => {
      const ranges = Object.entries(manifest[field] ?? {}).map(
        ([name, range]) => [name, rangeFor(name, range, folder)] as const,
      );
      return ranges.length > 0 ? [[field, Object.fromEntries(ranges)] as const] : [];
    });
    return { ...manifest, ...Object.fromEntries(fields) };
  });
}
