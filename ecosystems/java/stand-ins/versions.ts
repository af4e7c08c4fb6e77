const order = new Intl.Collator('en', { numeric: true });
const numbersOf = (version: string) => /^\d+(\.\d+)*/.exec(version)?.[0] ?? '';
const isEarly = (version: string) => /alpha|beta|preview|snapshot|[.-](rc|cr|m|ea)-?\d/i.test(version);

/**
 * The release that is nearest to a version: the first from it on with the same major version, or else the last before
 * it. So a snapshot gets the release that it became, which has all that the snapshot had.
 */
export function nearestRelease(wanted: string, versions: readonly string[]): string | undefined {
  const others = versions.filter((version) => version !== wanted);
  const stable = others.filter((version) => !isEarly(version));
  const all = (stable.length > 0 ? stable : others).sort(
    (a, b) => order.compare(numbersOf(a), numbersOf(b)) || order.compare(a, b),
  );
  const next = all.find((version) => order.compare(numbersOf(version), numbersOf(wanted)) >= 0);
  const previous = all.findLast((version) => order.compare(numbersOf(version), numbersOf(wanted)) < 0);
  return next && parseInt(next) === parseInt(wanted) ? next : (previous ?? next);
}
