// Chooses among the versions of one package.
import semver from 'semver';

export interface History {
  /** Lowest first. */
  versions: string[];
  /** When each version was published. Some mirrors do not say. */
  time: Record<string, string | undefined>;
  tags: Record<string, string | undefined>;
}

const isStable = (version: string) => semver.prerelease(version) === null;

/** Lowest first. `semver.sort` would parse both versions in each comparison. */
export function sorted(versions: readonly string[]): string[] {
  return semver.sort(versions.map((version) => new semver.SemVer(version))).map(({ raw }) => raw);
}

/** Lowest first. */
export function publishedBy({ versions, time }: History, before: string | undefined): string[] {
  const limit = Date.parse(before ?? '');
  return versions.filter((version) => !(Date.parse(time[version] ?? '') > limit));
}

/** A registry keeps only today's tags, so an earlier one is inferred from the versions that were out by then. */
export function tagAsOf(history: History, tag: string, before: string | undefined): string | undefined {
  const published = publishedBy(history, before);
  const today = history.tags[tag];
  if (today && published.includes(today)) return today;
  if (tag === 'latest') {
    const stable = published.filter(isStable);
    return stable.findLast((version) => !today || semver.lte(version, today)) ?? stable.at(-1) ?? published.at(-1);
  }
  // A channel such as `beta` usually has its name in its versions. Any other tag is taken to run ahead of `latest`.
  const channel = (version: string) => String(semver.prerelease(version)?.[0] ?? '').replace(/[-\d]+$/, '');
  const inChannel = published.filter((version) => channel(version) === tag);
  const ahead = published.slice(Math.max(0, published.indexOf(tagAsOf(history, 'latest', before) ?? '')));
  const byTime = (a: string, b: string) => Date.parse(history.time[a] ?? '') - Date.parse(history.time[b] ?? '') || 0;
  return (inChannel.length > 0 ? inChannel : ahead).toSorted(byTime).at(-1);
}

/**
 * The other versions, best substitute first: compatible before incompatible, stable before unstable, and earlier before
 * later.
 */
export function nearestTo(target: string, versions: readonly string[]): string[] {
  const lineOf = (version: string) =>
    semver.major(version) > 0 ? `${semver.major(version)}` : `0.${semver.minor(version)}`;
  const all = sorted(versions);
  const earlier = all.filter((version) => semver.lt(version, target)).reverse();
  const later = all.filter((version) => semver.gt(version, target));
  const penalty = (version: string) =>
    Number(lineOf(version) !== lineOf(target)) * 2 + Number(isStable(target) && !isStable(version));
  return [...earlier, ...later].sort((a, b) => penalty(a) - penalty(b));
}
