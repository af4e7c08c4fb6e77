import { posix } from 'node:path';
import { RESOLVER_PREFIX, type Lockfile } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { STAGING } from '../shared/plan.ts';
import { NODE } from '../shared/programs.ts';
import { compareVersions } from '../shared/release-lines.ts';
import { linkDownloads, shareDownloads } from '../shared/shared-downloads.ts';
import type { Workspace } from './manifests.ts';

export const CARGO_HOME = '/opt/cargo';
export const VENDOR_NEAREST = 'vendor-nearest.mjs';
const VENDOR = '/opt/vendor';
const DOWNLOADS = '/tmp/cargo/registry/cache';
const NEW_CARGO_ENV = `PATH=${RESOLVER_PREFIX}/bin:$PATH CARGO_HOME=/tmp/cargo CARGO_NET_OFFLINE=false RUSTC_BOOTSTRAP=1`;
/** Only a recent Cargo resolves as of a date, and reads the index without cloning it. */
export const NEW_CARGO = `${NEW_CARGO_ENV} cargo`;

interface Resolution {
  rustVersion: string;
  isLocked: boolean;
  date: string | undefined;
  /** Whether other versions may be taken where the registry lacks these. It needs a date. */
  takesNearest: boolean;
}

/** What `vendorCommand` writes where it has neither a lockfile nor a date. */
export function undatedLockfiles({ root }: Workspace, sets: string[]): Lockfile[] {
  return sets
    .map((name) => posix.join(name, root, 'Cargo.lock'))
    .map((path) => ({ layer: 'dependencies', path: `${STAGING}/${path}`, keptAt: `${CARGO_HOME}/${path}` }));
}

/** Copies the packages into a folder, from which the project's own Cargo then resolves with no network. */
export function vendorCommand({ root, manifests }: Workspace, sets: string[], resolution: Resolution): string {
  const { isLocked, date, takesNearest, rustVersion } = resolution;
  const paths = sets.map((name) => posix.join(name, root, 'Cargo.toml'));
  const asOf = date ? ['-Zunstable-options', `--publish-time=${date.replace(/\.\d+Z$/, 'Z')}`] : [];
  function resolveSet(path: string): string {
    const generate = `${NEW_CARGO} ${shellWords('generate-lockfile', ...asOf, `--manifest-path=${path}`)}`;
    const lockfile = shellWords(posix.join(posix.dirname(path), 'Cargo.lock'));
    return date ? generate : `(test -f ${lockfile} || ${generate}) && install -D ${lockfile} ${CARGO_HOME}/${lockfile}`;
  }
  const resolve = isLocked || takesNearest ? [] : paths.map(resolveSet);
  const from = paths.map((path, i) => `${i === 0 ? '--manifest-path' : '--sync'}=${path}`);
  // With no date, a dependency could bring in a later release of the project itself.
  const own = [...manifests.values()].flatMap((manifest) => manifest.package?.name ?? []);
  const guard = isLocked || date ? [] : own.map((name) => `! compgen -G ${shellWords(`${VENDOR}/${name}-[0-9]*`)}`);
  const cargo = takesNearest
    ? `${NEW_CARGO_ENV} ${shellWords(NODE, VENDOR_NEAREST, date ?? '', own.join(','))}`
    : NEW_CARGO;
  return [
    // It makes Cargo prefer versions that the skeleton's `rust-version` can compile.
    'export CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS=fallback',
    ...resolve,
    `mkdir -p ${CARGO_HOME}`,
    linkDownloads('crates', DOWNLOADS),
    `${cargo} ${shellWords('vendor', '--respect-source-config', '--versioned-dirs', ...from, VENDOR)} > ${CARGO_HOME}/config.toml`,
    shareDownloads('crates', DOWNLOADS, ['crate']),
    // It is the only name that Cargo read before 1.39. Later ones may warn of it, and tests may read what they print.
    ...(compareVersions(rustVersion, '1.39') < 0 ? [`ln -s config.toml ${CARGO_HOME}/config`] : []),
    ...guard,
  ].join(' && ');
}
