import { UsageError } from '../errors.ts';

/** A task must pass every part that is given. Dates are ISO 8601, and both ends of a range are included. */
export interface TaskFilter {
  language?: string[];
  origin?: string[];
  repo?: string[];
  id?: string[];
  license?: string[];
  signal?: string[];
  mergedSince?: string;
  mergedUntil?: string;
  acceptedSince?: string;
  acceptedUntil?: string;
  /** From 0 to 1. A task with no score for its test strength does not pass. */
  minStrength?: number;
  /** A split's name, `rest` or `all`. */
  split?: string;
  /** Only those that reviewers kept. */
  reviewed?: boolean;
  /** Also those that reviewers or judges dropped. */
  includeDropped?: boolean;
}

export function checkWindow(flag: string, since: string | undefined, until: string | undefined): void {
  if (!since || !until || since <= until) return;
  throw new UsageError(
    `--${flag}-since (${since.slice(0, 10)}) is after --${flag}-until (${until.slice(0, 10)}). Change one of them.`,
  );
}

const KEYS = [
  ...['split', 'language', 'origin', 'repo', 'id', 'license', 'signal', 'minStrength'],
  ...['mergedSince', 'mergedUntil', 'acceptedSince', 'acceptedUntil'],
] as const satisfies (keyof TaskFilter)[];

/** The flags that make a filter. */
export function flagsOf(filter: TaskFilter): string[] {
  const flag = (key: string) => `--${key.replace(/[A-Z]/, '-$&').toLowerCase()}`;
  const flags = KEYS.flatMap((key) => (filter[key] === undefined ? [] : `${flag(key)} ${String(filter[key])}`));
  return [...flags, ...(['reviewed', 'includeDropped'] as const).filter((key) => filter[key]).map(flag)];
}
