import semver from 'semver';

/** The time of the commit that a pseudo-version names, in ISO 8601. */
export function timeInVersion(version: string): string | undefined {
  const stamp = /[-.](\d{14})-[0-9a-f]{12}(?:\+incompatible)?$/.exec(version)?.[1];
  return stamp?.replace(/(....)(..)(..)(..)(..)(..)/, '$1-$2-$3T$4:$5:$6Z');
}

export function sorted(versions: readonly string[]): string[] {
  return versions.filter((version) => semver.valid(version)).sort(semver.compare);
}

/** The other versions, nearest first. A later one has all that the wanted one has, unless its major version differs. */
export function nearestTo(wanted: string, versions: readonly string[]): string[] {
  const all = sorted(versions).filter((version) => version !== wanted);
  const later = all.filter((version) => semver.gte(version, wanted));
  const compatible = later.filter((version) => semver.major(version) <= Math.max(1, semver.major(wanted)));
  const earlier = all.filter((version) => semver.lt(version, wanted)).reverse();
  return [...compatible, ...earlier, ...later.slice(compatible.length)];
}

/** The newest version that existed at a date, or else the first after it. Each tag's time costs a request. */
export async function versionOn(
  date: string,
  versions: readonly string[],
  timeOf: (tag: string) => Promise<string>,
): Promise<string | undefined> {
  const tags = sorted(versions).filter((version) => !timeInVersion(version));
  let low = 0;
  for (let high = tags.length; low < high;) {
    const middle = Math.floor((low + high) / 2);
    if ((await timeOf(tags[middle] ?? '')) <= date) low = middle + 1;
    else high = middle;
  }
  const near = [...tags.slice(Math.max(0, low - 1), low + 1), ...sorted(versions).filter(timeInVersion)];
  const timed = await Promise.all(
    near.map(async (version) => ({ version, time: timeInVersion(version) ?? (await timeOf(version)) })),
  );
  timed.sort((a, b) => a.time.localeCompare(b.time));
  return (timed.findLast(({ time }) => time <= date) ?? timed[0])?.version;
}
