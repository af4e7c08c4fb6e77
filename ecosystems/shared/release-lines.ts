import semver from 'semver';
import type { Evidence } from '../../core/image/recipe.ts';

/** A series of a toolchain's releases, such as Go 1.21. */
export interface ReleaseLine {
  version: string;
  /** As `YYYY-MM-DD`. */
  released: string;
}

/** The lines of a toolchain that recipes may use, oldest first. */
export type ReleaseLines = readonly ReleaseLine[];

/** A version, and the file or rule that it came from. */
export interface Choice {
  version: string;
  source: string;
}

export function compareVersions(a: string, b: string): number {
  return semver.compare(semver.coerce(a) ?? '0.0.0', semver.coerce(b) ?? '0.0.0');
}

function versionAt(lines: ReleaseLines, index: number): string {
  return lines[Math.max(0, Math.min(lines.length - 1, index))]?.version ?? '';
}

/** The newest line that was out by a date. */
export function lineOn(lines: ReleaseLines, date: string): string {
  return versionAt(
    lines,
    lines.findLastIndex(({ released }) => released <= date),
  );
}

/** The line of a version, whatever its patch level, or else the next above it. */
export function lineFor(lines: ReleaseLines, version: string): string {
  const index = lines.findIndex(
    ({ version: line }) => compareVersions(line, version) >= 0 || version.startsWith(`${line}.`),
  );
  return versionAt(lines, index < 0 ? Infinity : index);
}

/** Moves a choice up to the line of a version that the project needs, if it is below it. */
export function atLeast(lines: ReleaseLines, choice: Choice, needed: Choice | undefined): Choice {
  const version = needed && lineFor(lines, needed.version);
  return version && compareVersions(version, choice.version) > 0 ? { ...needed, version } : choice;
}

const SHIFTS: Record<string, number | undefined> = {
  'newer-toolchain': 1,
  'much-newer-toolchain': 3,
  'older-toolchain': -1,
  'much-older-toolchain': -3,
};

export const NEWER = ['newer-toolchain', 'much-newer-toolchain'];
export const OLDER = ['older-toolchain', 'much-older-toolchain'];

/** The repairs that change the toolchain's version. Most ecosystems start from these. */
export const VERSION_REPAIRS = {
  'toolchain-unavailable': [...NEWER, ...OLDER],
  'toolchain-too-old': NEWER,
  'toolchain-too-new': OLDER,
  'compile-error': ['newer-toolchain', 'older-toolchain'],
  'tests-not-run': ['newer-toolchain', 'older-toolchain'],
  'no-passing-tests': ['newer-toolchain', 'older-toolchain'],
};

/**
 * The user's version if there is one. Otherwise the derived one, moved by the last repair that asked for a newer or
 * older one.
 */
export function finalVersion(
  lines: ReleaseLines,
  derived: Choice,
  repairs: readonly string[],
  given: string | undefined,
): Choice {
  if (given) return { version: given, source: 'config file' };
  const repair = repairs.findLast((name) => name in SHIFTS);
  if (!repair) return derived;
  const index = lines.findIndex(({ version: line }) => line === lineFor(lines, derived.version));
  const version = versionAt(lines, index + (SHIFTS[repair] ?? 0));
  return { version, source: `${repair} than ${derived.version}, from ${derived.source}` };
}

export function evidenceOf(choice: string, { version, source }: Choice): Evidence {
  return { choice, value: version, source };
}
