import semver from 'semver';
import { z } from 'zod';
import { parseJson } from '../../core/util/json.ts';

const Release = z.looseObject({ vers: z.string(), pubtime: z.string().nullish() });
export type Release = z.infer<typeof Release>;

export function releasesIn(indexFile: string): Release[] {
  return indexFile.split('\n').flatMap((line) => parseJson(Release, line) ?? []);
}

/**
 * The index as it was at a date, with exceptions. Cargo's own `--publish-time` allows none, and keeps out what has been
 * yanked since.
 */
export class DatedIndex {
  readonly #date: string;
  readonly #own: readonly string[];
  readonly #releases = new Map<string, Release[]>();
  /** Each as `name version`. */
  readonly #exceptions = new Map<string, 'shown' | 'hidden'>();

  /** No later release of the `own` crates is ever shown, as it may hold the fix. */
  constructor(date: string, own: readonly string[]) {
    this.#date = date;
    this.#own = own.map((name) => name.toLowerCase());
  }

  /** A crate's index file, as Cargo is to see it. */
  view(name: string, releases: Release[]): string {
    this.#releases.set(name, releases);
    const visible = releases.filter((release) => this.#isVisible(name, release));
    return visible.map((release) => `${JSON.stringify({ ...release, yanked: false })}\n`).join('');
  }

  /** Shows the first later release that meets a requirement, and returns its version. */
  showNext(crate: string, requirement = '*'): string | undefined {
    const name = crate.toLowerCase();
    if (this.#own.includes(name)) return undefined;
    const range = requirement.replaceAll(',', ' ');
    const [next] = (this.#releases.get(name) ?? [])
      .filter((release) => !this.#isVisible(name, release) && !this.#exceptions.has(`${name} ${release.vers}`))
      .map(({ vers }) => vers)
      .filter((version) => semver.satisfies(version, range))
      .sort(semver.compare);
    if (next) this.#exceptions.set(`${name} ${next}`, 'shown');
    return next;
  }

  /** Returns false if it was hidden already. */
  hide(name: string, version: string): boolean {
    const key = `${name.toLowerCase()} ${version}`;
    const isNews = this.#exceptions.get(key) !== 'hidden';
    this.#exceptions.set(key, 'hidden');
    return isNews;
  }

  #isVisible(name: string, { vers, pubtime }: Release): boolean {
    const exception = this.#exceptions.get(`${name} ${vers}`);
    return exception ? exception === 'shown' : !pubtime || Date.parse(pubtime) <= Date.parse(this.#date);
  }
}

/** The crate for which Cargo's output says that no version will do. */
export function unresolvedIn(output: string): { name: string; requirement?: string } | undefined {
  const [, name, requirement] =
    /for the requirement `([\w-]+) = "([^"]+)"`/.exec(output) ??
    /failed to select a version for `([\w-]+)`[^]*?meet the requirements `([^`]+)`/.exec(output) ??
    /no matching package (?:named|found\s+searched package name:) `([\w-]+)`/.exec(output) ??
    [];
  return name === undefined ? undefined : { name, requirement };
}

/** The release that Cargo's output says is in the index, and yet cannot be downloaded. */
export function undownloadableIn(output: string): { name: string; version: string } | undefined {
  const address = /failed to get successful HTTP response from `(\S+)`.*got (?:403|404|410)/.exec(output)?.[1] ?? '';
  const [, name, version] = /\/([\w-]+)\/(?:\1-)?(\d[^/]*?)(?:\/download|\.crate)$/.exec(address) ?? [];
  return name && version ? { name, version: decodeURIComponent(version) } : undefined;
}

/** Without a crate's entries, so that Cargo chooses its versions again and keeps the others. */
export function unlocked(lockfile: string, name: string): string {
  const entries = lockfile.split(/^(?=\[)/m);
  return entries.filter((entry) => !(entry.includes(`\nname = "${name}"`) && entry.includes('\nsource = '))).join('');
}
