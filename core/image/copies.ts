// Decides what in an image is a later release of the project, or holds its fix. grader/find-copies.ts reads the image.
import { posix } from 'node:path';
import semver from 'semver';
import { z } from 'zod';
import { groupBy } from '../util/groups.ts';

/** Between an archive's path and that of one of its entries. */
export const IN_ARCHIVE = '!/';

/** How to recognise a release of one of the project's own packages. */
export const OwnPackage = z.object({
  /** A regular expression for the end of a release's path, such as `/node_modules/semver`. */
  place: z.string(),
  /** The package's folder in the repository, or its only file. */
  source: z.string(),
  /** The files of a release, relative to its folder. Empty for a package that is one file. */
  files: z.array(z.string()),
  /** The package's version at the base commit. */
  version: z.string().optional(),
  /** No registry keeps the name unique, so a release must also read like the base. */
  isNameAmbiguous: z.boolean().optional(),
  /** A release has only what is built from the source, so the base's own build outputs stand in for it. */
  isCompiled: z.boolean().optional(),
});
export type OwnPackage = z.infer<typeof OwnPackage>;

/** The distinctive lines of a file that the fix changes: those that it adds, and those that it keeps. */
export const FixedLines = z.object({
  path: z.string(),
  isSource: z.boolean(),
  added: z.array(z.string()),
  kept: z.array(z.string()),
});
export type FixedLines = z.infer<typeof FixedLines>;

/** A source file that is to get synthetic bugs, with its lines of logic. */
const Original = z.object({ path: z.string(), lines: z.array(z.string()) });
export type Original = z.infer<typeof Original>;

export const CopySearch = z.object({
  workdir: z.string(),
  packages: z.array(OwnPackage),
  files: z.array(FixedLines),
  /** Set to search a layer that has only the repository's git folder, for any release and any copy of these files. */
  originals: z.array(Original).optional(),
});
export type CopySearch = z.infer<typeof CopySearch>;

/** A file or folder of the image, or of an archive in it, and the base's own that takes its place. Both are absolute. */
export const Copy = z.strictObject({ path: z.string().regex(/^(\/[^/]+){2,}$/), own: z.string().optional() });
export type Copy = z.infer<typeof Copy>;

/** Shorter lines are found in any program. */
const LEAST_LINE = 20;
const LONGEST_LINE = 300;
const LEAST_LINES = 3;

export function tellingLines(text: string): Set<string> {
  const lines = text.split('\n').map((line) => line.trim());
  return new Set(lines.filter(({ length }) => length >= LEAST_LINE && length <= LONGEST_LINE));
}

/** Whether a file of the image, with these lines, is the fixed file or a bundle that holds it. */
export function holdsFix({ path, isSource, added, kept }: FixedLines, otherPath: string, lines: Set<string>): boolean {
  const shareOf = (wanted: string[]) => wanted.filter((line) => lines.has(line)).length / wanted.length;
  if (added.length === 0 || shareOf(added) < 0.5 || added.length + kept.length < LEAST_LINES) return false;
  // The manifests of unrelated packages have much in common.
  if (!isSource && posix.basename(otherPath) !== posix.basename(path)) return false;
  return isSource && kept.length >= LEAST_LINES ? shareOf(kept) >= 0.4 : shareOf([...added, ...kept]) >= 0.8;
}

/** Gives the originals that a file with these lines is a version of, or a bundle of. */
export function originalsIn(originals: readonly Original[]): (lines: Iterable<string>) => string[] {
  const holders = groupBy(
    originals.flatMap((original) => original.lines.map((line) => ({ line, original }))),
    ({ line }) => line,
  );
  return (lines) => {
    const counts = new Map<Original, number>();
    for (const line of lines)
      for (const { original } of holders.get(line) ?? []) counts.set(original, (counts.get(original) ?? 0) + 1);
    const isCopied = ([{ lines: own }, count]: [Original, number]) => count >= LEAST_LINES && count >= 0.4 * own.length;
    return [...counts].filter(isCopied).map(([{ path }]) => path);
  };
}

/** Whether files could be versions of each other: a third of the lines of the base's are in their counterparts. */
export function areAlike(pairs: readonly { base: string; copy: string }[]): boolean {
  const found = pairs.flatMap(({ base, copy }) => {
    const lines = tellingLines(copy);
    return [...tellingLines(base)].map((line) => lines.has(line));
  });
  return found.length > 0 && 3 * found.filter(Boolean).length >= found.length;
}

/** The places among these files that hold a release of the package. A third of its files will do, as files come and go. */
export function findReleases({ place, files }: OwnPackage, paths: readonly string[]): string[] {
  if (files.length === 0) {
    const isModule = new RegExp(`(?:${place})$`);
    return paths.filter((path) => isModule.test(path));
  }
  const wanted = new Set(files);
  const everyPlace = new RegExp(`(?:${place})(?=/)`, 'g');
  const counts = new Map<string, number>();
  for (const path of paths) {
    for (const match of path.matchAll(everyPlace)) {
      const root = path.slice(0, match.index + match[0].length);
      if (wanted.has(path.slice(root.length + 1))) counts.set(root, (counts.get(root) ?? 0) + 1);
    }
  }
  return [...counts].filter(([, count]) => 3 * count >= files.length).map(([root]) => root);
}

/** A release whose version or whose base's is not known counts as later. So does 2.0.0 beside 2.0.0-beta.1. */
export function isLater(release: string | undefined, base: string | undefined): boolean {
  const parse = (version: string | undefined) => semver.parse(version) ?? semver.coerce(version);
  const releaseVersion = parse(release);
  const baseVersion = parse(base);
  return !releaseVersion || !baseVersion || semver.gt(releaseVersion, baseVersion);
}

/** The version in a name such as `gson-2.10.1.jar`, `itoa-1.0.9` or `yaml.v2@v2.4.0`. */
export function versionInName(path: string): string | undefined {
  return /[-@]v?(\d+\.\d+(?:\.\d+)?)/.exec(posix.basename(path))?.[1];
}
