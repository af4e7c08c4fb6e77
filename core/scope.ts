import { posix } from 'node:path';
import { z } from 'zod';
import { unique } from './text.ts';
import { foldersAbove, isUnder } from './tree.ts';

/** How much of a suite is run. */
export const Scope = z.object({
  level: z.enum(['suite', 'packages', 'folders', 'files']),
  /** Files and folders from the repository's root; null for the whole suite. */
  only: z.array(z.string()).nullable(),
});
export type Scope = z.infer<typeof Scope>;

export interface Suite {
  /** Every file that can hold tests. */
  sources: readonly string[];
  packageOf(path: string): string;
  /** False if these sources cannot run within the budget. */
  mayFit(sources: readonly string[]): boolean;
  /** The level that the nearest commit had to narrow to. */
  widest?: Scope['level'];
}

/** A scope with more than this share of another's sources would take about as long. */
const WORTH_NARROWING = 0.8;

/** The scopes to try for a pull request, widest first. Each runs clearly less than the one before. */
export function scopesFor(testFiles: readonly string[], suite: Suite): [Scope, ...Scope[]] {
  const touched = touchedTests(testFiles, suite.sources);
  const folderOf = (path: string) => (suite.sources.includes(path) ? posix.dirname(path) : path);
  const scope = (level: Scope['level'], paths: string[]): Scope => ({ level, only: unique(paths).sort() });
  const all = [
    { level: 'suite', only: null } satisfies Scope,
    scope(
      'packages',
      testFiles.map((path) => suite.packageOf(path)),
    ),
    scope('folders', touched.map(folderOf)),
    scope('files', touched),
  ].filter(({ only }) => !only?.includes('.'));

  const sourcesOf = ({ only }: Scope) => suite.sources.filter((path) => isInScope(path, only));
  const sizeOf = (each: Scope) => sourcesOf(each).length;
  const levels = Scope.shape.level.options;
  const scopes: Scope[] = [];
  for (const each of all) {
    const wider = scopes.at(-1);
    const isTooWide =
      !suite.mayFit(sourcesOf(each)) || levels.indexOf(each.level) < levels.indexOf(suite.widest ?? 'suite');
    if (isTooWide && each !== all.at(-1)) continue;
    if (!wider || sizeOf(each) < sizeOf(wider) * (each.level === 'files' ? 1 : WORTH_NARROWING)) scopes.push(each);
  }
  return scopes as [Scope, ...Scope[]];
}

export function isInScope(path: string, only: readonly string[] | null | undefined): boolean {
  return only?.some((selected) => isUnder(path, selected)) ?? true;
}

/** The touched sources or, where only data is touched, the nearest folders that have sources to read it. */
function touchedTests(testFiles: readonly string[], sources: readonly string[]): string[] {
  const touched = testFiles.filter((path) => sources.includes(path));
  if (touched.length > 0) return touched;
  const hasSources = (folder: string) => sources.some((source) => isUnder(source, folder));
  return testFiles.map((path) => foldersAbove(path).find(hasSources) ?? '.');
}
