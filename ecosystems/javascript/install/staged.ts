// The manifests and the lockfile in the folder where the install program runs.
import { existsSync } from 'node:fs';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { REGISTRIES } from '../../../core/image/network/network.ts';
import { parseJson } from '../../../core/util/json.ts';
import { lenient } from '../../../core/util/tree.ts';
import { Manifest, manifestPath, strings } from '../manifest.ts';
import type { Job } from './job.ts';
import type { LockChanges, Locked } from './lockfiles/format.ts';
import { LOCK_FORMATS, LOCKFILE_NAMES } from './lockfiles/index.ts';
import { specsWithReleases, splitId, wantedBy, withReleases, type Releases, type Wanted } from './specs.ts';

const Overriding = Manifest.extend({
  resolutions: lenient(strings),
  pnpm: lenient(z.looseObject({ overrides: lenient(strings) })),
});
type Overriding = z.infer<typeof Overriding>;

export interface Staged {
  folders: string[];
  direct: Wanted[];
  locked: Locked[];
  /** Writes the files anew, from what they were at the start, and removes what an earlier call installed. */
  write(changes: LockChanges): Promise<void>;
  /** Takes an address that is about to end out of the lockfile, which may be stored. */
  forget(registry: string): Promise<void>;
}

const readIfThere = async (path: string) => (existsSync(path) ? readFile(path, 'utf8') : undefined);

export async function manifestIn(folder: string): Promise<Overriding | undefined> {
  return parseJson(Overriding, (await readIfThere(manifestPath(folder))) ?? '');
}

async function foldersUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const inner = entries.filter((entry) => entry.isDirectory() && entry.name !== 'node_modules');
  return [folder, ...(await Promise.all(inner.map(({ name }) => foldersUnder(join(folder, name))))).flat()];
}

export async function readStaged({ manager, lockfile = LOCKFILE_NAMES[manager] }: Job): Promise<Staged> {
  const manifests = new Map<string, Overriding>();
  for (const folder of await foldersUnder('.')) {
    const manifest = await manifestIn(folder);
    if (manifest) manifests.set(folder, manifest);
  }
  const format = LOCK_FORMATS[manager];
  const lock = await readIfThere(lockfile);

  return {
    folders: [...manifests.keys()],
    direct: [...manifests.values()].flatMap((manifest) => [
      ...wantedBy({ ...manifest, peerDependencies: {} }),
      ...overridesIn(manifest),
    ]),
    locked: format.entries(lock ?? ''),
    async write(changes) {
      for (const folder of manifests.keys()) await rm(join(folder, 'node_modules'), { recursive: true, force: true });
      // Berry takes a folder for part of the project above it unless it has a lockfile, however empty.
      if (lock === undefined && manager !== 'berry') await rm(lockfile, { force: true });
      else await writeFile(lockfile, format.edited(lock ?? '', changes));
      if (changes.releases.size === 0) return;
      for (const [folder, manifest] of manifests) {
        const edited = editedManifest(manifest, changes.releases, manager === 'pnpm' && folder === '.');
        await writeFile(manifestPath(folder), JSON.stringify(edited, null, 2));
      }
    },
    async forget(registry) {
      const written = await readIfThere(lockfile);
      if (written) await writeFile(lockfile, written.replaceAll(registry, REGISTRIES.npm.url));
    },
  };
}

/** A key may be a path to the package, as in `a/b` or `a>b@1`. */
function overriddenBy(key: string): string {
  return splitId(/(?:@[^/>]+\/)?[^/>]+$/.exec(key)?.[0] ?? key).name;
}

function overridesIn({ resolutions, overrides, pnpm }: Overriding): Wanted[] {
  const all = { ...resolutions, ...strings.safeParse(overrides).data, ...pnpm?.overrides };
  return Object.entries(all).flatMap(([key, spec]) => wantedBy({ dependencies: { [overriddenBy(key)]: spec } }));
}

function editedManifest(manifest: Overriding, releases: Releases, overrides: boolean): Overriding {
  const inOverrides = (specs: Record<string, string> = {}) => {
    const byKey = Object.keys(specs).flatMap((key) => {
      const release = releases.get(overriddenBy(key));
      return release ? [[key, release] as const] : [];
    });
    return specsWithReleases(specs, new Map(byKey));
  };
  const resolutions = manifest.resolutions && inOverrides(manifest.resolutions);
  // pnpm reads what a locked package asks for from its tarball, where only an override can change it.
  const pnpm = {
    ...manifest.pnpm,
    overrides: { ...resolutions, ...inOverrides(manifest.pnpm?.overrides), ...Object.fromEntries(releases) },
  };
  return { ...withReleases(manifest, releases), resolutions, ...(overrides && { pnpm }) };
}
