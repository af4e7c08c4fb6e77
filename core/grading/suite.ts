// Which of a suite's tests to leave out, where it cannot all be run.
import { posix } from 'node:path';
import type { Config } from '../domain/collections/config.ts';
import { unique, without } from '../util/text.ts';
import { foldersAbove } from '../util/tree.ts';
import type { Scope } from './scope.ts';

/** Test files that can only be run together, such as those of a Go package. Most units are one file. */
export type Unit = string[];

export interface Suite {
  /** The test files that the pull request changes, itself or through their snapshots and fixtures. They always run. */
  touched: string[];
  /** Units that are likely to test the change, so that being slow is no reason to leave them out. */
  related: Unit[];
  /** The rest, nearest to the change first. */
  unrelated: Unit[];
  /** How many of the related and then the unrelated could fit in the budget, judged without running them. */
  maxUnits: number;
}

/** What running a suite has shown. */
export interface Measured {
  slow: readonly string[];
  maxUnits?: number;
}

/** In the seconds of `grader/work-clock.ts`, which do not grow when the machine is busy. */
export interface SuiteLimits {
  /** A suite that takes no more is run whole. */
  wholeSeconds: number;
  /** Otherwise an unrelated unit that takes more is left out. */
  slowSeconds: number;
  /** What is kept takes no more, which leaves a slower machine room within the time limit. */
  totalSeconds: number;
}

export function suiteLimits({ suiteBudgetSeconds, timeoutSeconds }: Config['tests']): SuiteLimits {
  const totalSeconds = Math.min(4 * suiteBudgetSeconds, timeoutSeconds / 2);
  const wholeSeconds = Math.min(suiteBudgetSeconds, totalSeconds);
  return { wholeSeconds, slowSeconds: wholeSeconds / 2, totalSeconds };
}

export function scopeOf(suite: Suite, measured: Measured = { slow: [] }): Scope {
  const { touched, related, unrelated } = suite;
  const isSlow = (unit: Unit) => unit.some((path) => measured.slow.includes(path));
  const units = [...related, ...unrelated];
  const near = units.slice(0, Math.min(suite.maxUnits, measured.maxUnits ?? Infinity));
  const slow = near.filter(isSlow).flat();
  const distant = units.slice(near.length).flat();
  if (slow.length + distant.length === 0) return { level: 'suite', only: null };

  const kept = without(near.flat(), slow);
  const run = [...touched, ...kept];
  return {
    level: kept.length > 0 ? 'partial' : 'files',
    only: collapsed(run, [...slow, ...distant]),
    leftOut: { slow: slow.sort(), distant: collapsed(distant, [...run, ...slow]), otherPackages: [] },
    ...(measured.maxUnits !== undefined && { maxUnits: measured.maxUnits }),
  };
}

/** Puts a folder in the place of its files, where it holds none of `others`. */
export function collapsed(paths: readonly string[], others: readonly string[]): string[] {
  const mixed = new Set(['.', ...others.flatMap(foldersAbove)]);
  return unique(paths.map((path) => foldersAbove(path).findLast((folder) => !mixed.has(folder)) ?? path)).sort();
}

const FIRST_GROUP_SIZE = 8;

/**
 * The units that may be run, in groups that are kept or left out whole. Each is twice the size of the one before, so
 * that a small difference in a measured time seldom changes what is kept.
 */
export function groupsToMeasure({ related, unrelated, maxUnits }: Suite, limits: SuiteLimits) {
  function grouped(
    units: Unit[],
    slowSeconds: number,
    size = FIRST_GROUP_SIZE,
  ): { units: Unit[]; slowSeconds: number }[] {
    if (units.length === 0) return [];
    return [{ units: units.slice(0, size), slowSeconds }, ...grouped(units.slice(size), slowSeconds, 2 * size)];
  }
  return [
    ...grouped(related.slice(0, maxUnits), limits.totalSeconds),
    ...grouped(unrelated.slice(0, Math.max(0, maxUnits - related.length)), limits.slowSeconds),
  ];
}

/** Nearest first: by how many folders a unit shares with a changed file, and then by path. */
export function byDistance(units: readonly Unit[], changed: readonly string[]): Unit[] {
  const changedFolders = new Set(changed.flatMap(foldersAbove));
  const ranked = units.map((unit) => {
    const [path = ''] = unit;
    const shared = foldersAbove(path).filter((folder) => changedFolders.has(folder)).length;
    return { unit, path, shared, isBeside: changedFolders.has(posix.dirname(path)) };
  });
  ranked.sort((a, b) => b.shared - a.shared || Number(b.isBeside) - Number(a.isBeside) || (a.path < b.path ? -1 : 1));
  return ranked.map(({ unit }) => unit);
}
