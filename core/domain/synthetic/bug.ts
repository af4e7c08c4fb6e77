// A synthetic bug: small wrong edits to a commit of the repository. Its task's fix undoes them.
import { z } from 'zod';

export const BugEdit = z.object({
  path: z.string(),
  /** `text` takes the place of the file's text from `start` up to `end`. */
  start: z.int(),
  end: z.int(),
  text: z.string(),
  operator: z.enum([
    'negate-condition',
    'move-boundary',
    'replace-operator',
    'change-constant',
    'swap-arguments',
    'drop-statement',
    'remove-body',
  ]),
  /** The function that it is in, by its first line. One with no name has an empty one. */
  within: z.object({ name: z.string(), line: z.int() }),
});
export type BugEdit = z.infer<typeof BugEdit>;

export const Bug = z.object({
  /** At most one in each file. */
  edits: z.array(BugEdit).min(1),
  /** The folder of the package that they are all in. */
  folder: z.string(),
  /** Committed build outputs, which have the unbroken code. The task's repository is without them. */
  leftOut: z.array(z.string()),
});
export type Bug = z.infer<typeof Bug>;

/** It says where the bug is, so no solver is given it. */
export function titleOf({ edits }: Bug): string {
  return edits
    .map(({ operator, within, path }) => `${operator} in ${within.name || 'a function'} of ${path}`)
    .join(', and ');
}

/** What the statement says before the failures are added to it. */
export function problemOfBug({ edits: [edit] }: Bug): string {
  const rule = 'Changes to the tests themselves do not count.';
  if (edit?.operator !== 'remove-body')
    return `Some tests fail\nThe code is wrong in one place or more. Find what is wrong, and fix it. ${rule}\n`;
  const name = `\`${edit.within.name}\``;
  return `${name} is not implemented\nWrite the body of ${name} in \`${edit.path}\`, to do what its callers and tests expect. ${rule}\n`;
}
