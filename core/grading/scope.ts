import { z } from 'zod';
import { abridged, plural } from '../util/text.ts';
import { isUnder } from '../util/tree.ts';

/** The test files and folders that a narrowed suite does not run, by why not. */
export const LeftOut = z.object({
  /** Each exceeds a limit when it is run alone. */
  slow: z.array(z.string()),
  /** The suite is too large, and these are furthest from the change. */
  distant: z.array(z.string()),
  /** They are in packages that the recipe does not test. */
  otherPackages: z.array(z.string()),
});
export type LeftOut = z.infer<typeof LeftOut>;

/** How much of a suite is run. Paths are from the repository's root. */
export const Scope = z.object({
  /** `packages` and `folders` are those of the touched tests, and `files` is the touched tests alone. */
  level: z.enum(['suite', 'partial', 'packages', 'folders', 'files']),
  /** The files and folders to run, or null for all that the recipe's commands find. */
  only: z.array(z.string()).nullable(),
  leftOut: LeftOut.optional(),
  /** How many untouched units were found to fit in the time, if that was not all. */
  maxUnits: z.number().optional(),
});
export type Scope = z.infer<typeof Scope>;

export function isInScope(path: string, only: readonly string[] | null | undefined): boolean {
  return only?.some((selected) => isUnder(path, selected)) ?? true;
}

export function describeScope({ level, only, leftOut }: Scope): string {
  if (level === 'suite') return 'the whole suite';
  const kinds = { slow: leftOut?.slow, distant: leftOut?.distant, 'other packages': leftOut?.otherPackages };
  const parts = Object.entries(kinds).flatMap(([why, paths]) => (paths?.length ? `${abridged(paths)} (${why})` : []));
  if (parts.length > 0) return `all but ${parts.join('; ')}`;
  return `only ${plural(only?.length ?? 0, 'path')}: ${abridged(only ?? [])}`;
}
