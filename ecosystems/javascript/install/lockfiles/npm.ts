// npm's first format nests `dependencies`, its third lists `packages` by path, and its second has both.
import semver from 'semver';
import { z } from 'zod';
import { parseJson } from '../../../../core/util/json.ts';
import { lenient } from '../../../../core/util/tree.ts';
import { strings } from '../../manifest.ts';
import { remoteOf, specsWithReleases, splitId, withReleases } from '../specs.ts';
import { addressIn, checksumsIn, isRegistryAddress, type LockChanges, type Locked, type LockFormat } from './format.ts';

const Source = z.looseObject({
  name: lenient(z.string()),
  version: lenient(z.string()),
  resolved: lenient(z.string()),
  bundled: lenient(z.boolean()),
  inBundle: lenient(z.boolean()),
  link: lenient(z.boolean()),
});
type Source = z.infer<typeof Source>;

const Nested = Source.extend({
  requires: lenient(strings),
  get dependencies() {
    return z.record(z.string(), Nested).optional();
  },
});
type Tree = Record<string, z.infer<typeof Nested>>;

const Listed = Source.extend({
  dependencies: lenient(strings),
  devDependencies: lenient(strings),
  optionalDependencies: lenient(strings),
});

const Lock = z.looseObject({
  dependencies: z.record(z.string(), Nested).optional(),
  packages: z.record(z.string(), Listed).optional(),
});

function lockedAs(
  folder: string | undefined,
  { name, version = '', resolved = '', bundled, inBundle, link }: Source,
): Locked | undefined {
  if (!folder || bundled || inBundle || link || resolved.startsWith('file:')) return undefined;
  const remote = remoteOf(version)
    ? version
    : remoteOf(resolved) && !isRegistryAddress(resolved)
      ? resolved
      : undefined;
  if (remote) return { name: folder, version: semver.valid(version) ?? undefined, remote };
  const release = version.startsWith('npm:') ? splitId(version.slice(4)) : { name: name ?? folder, spec: version };
  return semver.valid(release.spec) ? { name: release.name, version: release.spec } : undefined;
}

const folderOf = (path: string) => /(?:^|\/)node_modules\/((?:@[^/]+\/)?[^/]+)$/.exec(path)?.[1];

function entriesOf(tree: Tree = {}): Locked[] {
  return Object.entries(tree).flatMap(([name, entry]) =>
    [lockedAs(name, entry) ?? [], entriesOf(entry.dependencies)].flat(),
  );
}

/** Undefined if the entry is to go. npm takes a tag as met only by an entry with an address, so each gets one. */
function editedEntry<T extends Source>(folder: string | undefined, entry: T, changes: LockChanges): T | undefined {
  const locked = lockedAs(folder, entry);
  if (!locked) return entry;
  if (locked.remote) return changes.releases.has(locked.name) ? undefined : entry;
  const integrity = checksumsIn(changes, locked)?.integrity;
  return { ...entry, resolved: addressIn(changes, locked), ...(integrity && { integrity }) };
}

function editedTree(tree: Tree, changes: LockChanges): Tree {
  const entries = Object.entries(tree).flatMap(([name, before]) => {
    const entry = editedEntry(name, before, changes);
    if (!entry) return [];
    const requires = entry.requires && specsWithReleases(entry.requires, changes.releases);
    const dependencies = entry.dependencies && editedTree(entry.dependencies, changes);
    return [[name, { ...entry, requires, dependencies }] as const];
  });
  return Object.fromEntries(entries);
}

export const npm: LockFormat = {
  entries(text) {
    const { packages, dependencies } = parseJson(Lock, text) ?? {};
    if (!packages) return entriesOf(dependencies);
    return Object.entries(packages).flatMap(([path, entry]) => lockedAs(folderOf(path), entry) ?? []);
  },

  edited(text, changes) {
    const lock = parseJson(Lock, text);
    if (!lock) return text;
    const listed = Object.entries(lock.packages ?? {}).flatMap(([path, before]) => {
      const entry = editedEntry(folderOf(path), before, changes);
      return entry ? [[path, withReleases(entry, changes.releases)] as const] : [];
    });
    const packages = lock.packages && Object.fromEntries(listed);
    const dependencies = lock.dependencies && editedTree(lock.dependencies, changes);
    return `${JSON.stringify({ ...lock, packages, dependencies }, null, 2)}\n`;
  },
};
