import { posix } from 'node:path';
import { z } from 'zod';
import { lenient, readData, type Tree } from '../../core/util/tree.ts';

export const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies'] as const;

export const PACKAGE_NAME = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;

/** People keep notes among their scripts, in arrays, and npm passes over them. */
export const strings = z
  .record(z.string(), z.unknown())
  .transform((record) =>
    Object.fromEntries(
      Object.entries(record).filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
    ),
  );

export const Manifest = z.looseObject({
  name: lenient(z.string()),
  version: lenient(z.string()),
  packageManager: lenient(z.string()),
  scripts: lenient(strings),
  config: lenient(strings),
  engines: lenient(z.object({ node: z.string().optional() })),
  volta: lenient(z.object({ node: z.string().optional() })),
  workspaces: lenient(z.union([z.array(z.string()), z.looseObject({ packages: z.array(z.string()) })])),
  dependencies: lenient(strings),
  devDependencies: lenient(strings),
  optionalDependencies: lenient(strings),
  peerDependencies: lenient(strings),
});
export type Manifest = z.infer<typeof Manifest>;

export function manifestPath(folder: string): string {
  return posix.join(folder, 'package.json');
}

export function readManifest(tree: Tree, folder: string): Promise<Manifest | undefined> {
  return readData(tree, manifestPath(folder), JSON.parse, Manifest);
}

export function dependenciesOf(manifest: Manifest): [name: string, range: string][] {
  return DEPENDENCY_FIELDS.flatMap((field) => Object.entries(manifest[field] ?? {}));
}
