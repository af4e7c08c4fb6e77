import { posix } from 'node:path';
import { RESOLVER_PREFIX, type Lockfile } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { STAGING } from '../shared/plan.ts';
import type { Workspace } from './manifests.ts';
import { WITH_YANKED } from './yanked-versions.ts';

export const CARGO_HOME = '/opt/cargo';
const VENDOR = '/opt/vendor';
const NEW_CARGO_ENV = `PATH=${RESOLVER_PREFIX}/bin:$PATH CARGO_HOME=/tmp/cargo CARGO_NET_OFFLINE=false RUSTC_BOOTSTRAP=1`;
/** Only a recent Cargo resolves as of a date, and reads the index without cloning it. */
export const NEW_CARGO = `${NEW_CARGO_ENV} cargo`;

interface Resolution {
  isLocked: boolean;
  date: string | undefined;
  withYanked: boolean;
}

/** What `vendorCommand` writes where it has neither a lockfile nor a date. */
export function undatedLockfiles({ root }: Workspace, sets: string[]): Lockfile[] {
  return sets
    .map((name) => posix.join(name, root, 'Cargo.lock'))
    .map((path) => ({ layer: 'dependencies', path: `${STAGING}/${path}`, keptAt: `${CARGO_HOME}/${path}` }));
}

/** Copies the packages into a folder, from which the project's own Cargo then resolves with no network. */
export function vendorCommand({ root, manifests }: Workspace, sets: string[], resolution: Resolution): string {
  const { isLocked, date, withYanked } = resolution;
  const paths = sets.map((name) => posix.join(name, root, 'Cargo.toml'));
  const asOf = date ? ['-Zunstable-options', `--publish-time=${date.replace(/\.\d+Z$/, 'Z')}`] : [];
  const resolver = withYanked ? `${NEW_CARGO_ENV} /usr/bin/python3 ${WITH_YANKED} cargo` : NEW_CARGO;
  function resolveSet(path: string): string {
    const generate = `${resolver} ${shellWords('generate-lockfile', ...asOf, `--manifest-path=${path}`)}`;
    const lockfile = shellWords(posix.join(posix.dirname(path), 'Cargo.lock'));
    return date ? generate : `(test -f ${lockfile} || ${generate}) && install -D ${lockfile} ${CARGO_HOME}/${lockfile}`;
  }
  const resolve = isLocked ? [] : paths.map(resolveSet);
  const from = paths.map((path, i) => `${i === 0 ? '--manifest-path' : '--sync'}=${path}`);
  // With no date, a dependency could bring in a later release of the project itself.
  const own = [...manifests.values()]
    .flatMap((manifest) => manifest.package?.name ?? [])
    .map((name) => `${VENDOR}/${name}`);
  const guard = isLocked || date ? [] : own.map((path) => `! compgen -G ${shellWords(`${path}-[0-9]*`)}`);
  return [
    ...resolve,
    `mkdir -p ${CARGO_HOME}`,
    `${NEW_CARGO} ${shellWords('vendor', '--respect-source-config', '--versioned-dirs', ...from, VENDOR)} > ${CARGO_HOME}/config.toml`,
    // The only name that Cargo read before 1.39.
    `ln -s config.toml ${CARGO_HOME}/config`,
    ...guard,
  ].join(' && ');
}
