import { posix } from 'node:path';
import { z } from 'zod';

/** How much of a suite is run. */
export const Scope = z.object({
  level: z.enum(['suite', 'packages', 'folders', 'files']),
  /** Files and folders from the repository's root; null for the whole suite. */
  only: z.array(z.string()).nullable(),
});
export type Scope = z.infer<typeof Scope>;

/** The scopes to try for a pull request, widest first. A level that would run the same as another is left out. */
export function scopesFor(testFiles: readonly string[], packageOf: (path: string) => string): Scope[] {
  const narrower = [
    { level: 'packages', paths: testFiles.map(packageOf) },
    { level: 'folders', paths: testFiles.map((path) => posix.dirname(path)) },
    { level: 'files', paths: testFiles },
  ] as const;
  const scopes: Scope[] = [{ level: 'suite', only: null }];
  for (const { level, paths } of narrower) {
    const only = [...new Set(paths)].sort();
    if (!only.includes('.') && only.join('\0') !== scopes.at(-1)?.only?.join('\0')) scopes.push({ level, only });
  }
  return scopes;
}
