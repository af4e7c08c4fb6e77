import type { Checksums } from '../offer.ts';
import { tarballPath, type Releases } from '../specs.ts';

export interface Locked {
  name: string;
  /** npm's first format has none for a package from git. */
  version: string | undefined;
  /** Its address, unless it comes from a registry. */
  remote?: string;
}

export interface LockChanges {
  /** Every package from any registry is taken from this one. */
  registry: string;
  /** By `name@version`, for the versions that have a substitute. */
  checksums: ReadonlyMap<string, Checksums>;
  /** These packages lose their entries, and what depends on them asks for the release. */
  releases: Releases;
}

/** Only entries are edited, so the package manager finds all else as it wrote it. */
export interface LockFormat {
  /** All but the repository's own packages. */
  entries(text: string): Locked[];
  edited(text: string, changes: LockChanges): string;
}

/** Whether an address is that of a release in some registry or mirror. */
export function isRegistryAddress(url: string): boolean {
  return (
    /^https?:.*\/(-|download)\/(@[^/]+\/)?[^/]+\.tgz|^https:\/\/npm\.pkg\.github\.com\//.test(url) &&
    !url.includes('/releases/download/')
  );
}

export function addressIn({ registry }: LockChanges, { name, version = '' }: Locked): string {
  return `${registry}/${tarballPath(name, version)}`;
}

export function checksumsIn({ checksums }: LockChanges, { name, version = '' }: Locked): Checksums | undefined {
  return checksums.get(`${name}@${version}`);
}
