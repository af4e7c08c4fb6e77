import semver from 'semver';
import type { Evidence } from '../../core/image/recipe.ts';

/** The versions of a toolchain that recipes use, oldest first, each with the day on which it came out. */
export type Lines = readonly (readonly [version: string, released: string])[];

export interface Choice {
  version: string;
  source: string;
}

export function compareVersions(a: string, b: string): number {
  return semver.compare(semver.coerce(a) ?? '0.0.0', semver.coerce(b) ?? '0.0.0');
}

function versionAt(lines: Lines, index: number): string {
  return lines[Math.max(0, Math.min(lines.length - 1, index))]?.[0] ?? '';
}

/** The newest line that was out by a date. */
export function lineOn(lines: Lines, date: string): string {
  return versionAt(
    lines,
    lines.findLastIndex(([, released]) => released <= date),
  );
}

/** The line of a version, whatever its patch level, or else the next above it. */
export function lineFor(lines: Lines, version: string): string {
  const index = lines.findIndex(([line]) => compareVersions(line, version) >= 0 || version.startsWith(`${line}.`));
  return versionAt(lines, index < 0 ? Infinity : index);
}

/** Moves a choice up to the line of a version that the project needs, if it is below it. */
export function atLeast(lines: Lines, choice: Choice, needed: Choice | undefined): Choice {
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

/** What most ecosystems try when nothing in a log points elsewhere. */
export const REPAIRS_BY_AGE = {
  'toolchain-unavailable': [...NEWER, ...OLDER],
  'toolchain-too-old': NEWER,
  'toolchain-too-new': OLDER,
  'compile-error': ['newer-toolchain', 'older-toolchain'],
  'tests-not-run': ['newer-toolchain', 'older-toolchain'],
  'no-passing-tests': ['newer-toolchain', 'older-toolchain'],
};

/** The user's version; or else the derived one, moved by the last repair that asked for another age. */
export function settled(lines: Lines, derived: Choice, repairs: readonly string[], given: string | undefined): Choice {
  if (given) return { version: given, source: 'config file' };
  const repair = repairs.findLast((name) => name in SHIFTS);
  if (!repair) return derived;
  const index = lines.findIndex(([line]) => line === lineFor(lines, derived.version));
  const version = versionAt(lines, index + (SHIFTS[repair] ?? 0));
  return { version, source: `${repair} than ${derived.version}, from ${derived.source}` };
}

export function evidenceOf(choice: string, { version, source }: Choice): Evidence {
  return { choice, value: version, source };
}
