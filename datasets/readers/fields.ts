// What the rows of SWE-bench and of Multi-SWE-bench have in common, however they were saved.
import { z } from 'zod';
import { UsageError } from '../../core/domain/errors.ts';
import { parseRepositoryName } from '../../core/domain/repositories/repository-names.ts';
import type { RawRow } from './json-rows.ts';

const orMissing = (problem: string) => ({
  error: ({ input }: { input?: unknown }) => (input == null ? 'is missing' : problem),
});

export const Text = z.string(orMissing('must be text'));
export const OptionalText = Text.nullish().transform((text) => text ?? '');

export const PullNumber = z
  .union(
    [z.number(), z.bigint(), z.string().regex(/^\s*#?\d+(?:\.0)?\s*$/, 'must be a number')],
    orMissing('must be a number'),
  )
  .transform((value) => Number(String(value).replace('#', '')))
  .pipe(z.int32('must be a whole number').positive('must be above 0'));

export const RepositoryName = Text.transform(parseRepositoryName).pipe(z.string('must be owner/name'));

/** Many datasets keep a list or an object as JSON text. */
export function maybeEncoded<T extends z.ZodType>(schema: T) {
  return z.preprocess((value) => {
    try {
      return typeof value === 'string' ? (JSON.parse(value.trim() || 'null') as unknown) : value;
    } catch {
      return value;
    }
  }, schema);
}

/** Parses a row as Multi-SWE-bench's if it has `org` or `fix_patch`, and else as SWE-bench's. Field names ignore case. */
export function parseRow<T>(
  { place, fields }: RawRow,
  forms: { sweBench: z.ZodType<T>; multiSweBench: z.ZodType<T> },
): T {
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) {
    throw new UsageError(`${place} is not an object with named fields.`);
  }
  const named = Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name.trim().toLowerCase(), value as unknown]),
  );
  const row = ((named.org ?? named.fix_patch) == null ? forms.sweBench : forms.multiSweBench).safeParse(named);
  if (row.success) return row.data;
  const spelling = (name: string) => Object.keys(fields).find((each) => each.trim().toLowerCase() === name) ?? name;
  const problems = row.error.issues
    .slice(0, 3)
    .map(({ path: [name, ...rest], message }) => `"${[spelling(String(name)), ...rest].join('.')}" ${message}`);
  throw new UsageError(`in ${place}, ${problems.join(', and ')}.`);
}
