// A missing library stops a build only after minutes of compiling, and installing it then starts the build afresh.
import { posix } from 'node:path';
import { captures, unique } from '../../core/util/text.ts';
import type { Project } from '../ecosystem.ts';

/** A lockfile also lists crates that the tests never build, so only small packages are installed ahead. */
const LINKED = [
  { crate: 'alsa-sys', library: 'libasound2-dev' },
  { crate: 'libdbus-sys', library: 'libdbus-1-dev' },
  { crate: 'libudev-sys', library: 'libudev-dev' },
  { crate: 'openssl-sys', library: 'libssl-dev', bundledBy: 'openssl-src' },
  { crate: 'pq-sys', library: 'libpq-dev', bundledBy: 'pq-src' },
];

/** The Debian packages that the locked crates link to. */
export async function linkedLibraries({ base, merged }: Project, root: string): Promise<string[]> {
  const lockfiles = await Promise.all([base, merged].map((tree) => tree.read(posix.join(root, 'Cargo.lock'))));
  const libraries = lockfiles.flatMap((lockfile) => {
    const crates = new Set(captures(lockfile?.toString() ?? '', /^name = "([\w-]+)"/gm));
    return LINKED.filter(({ crate, bundledBy = '' }) => crates.has(crate) && !crates.has(bundledBy));
  });
  return libraries.length > 0 ? ['pkg-config', ...unique(libraries.map(({ library }) => library))] : [];
}
