import { STATES, type State } from '../domain/vocabulary.ts';
import type { RunResult, TestStatus } from './contract.ts';
import type { TestLists } from './verdict.ts';

/** In the order in which they are shown. The last two are for tests that the verdict does not list. */
export const TEST_KINDS = {
  failToPass: 'fail-to-pass',
  regressions: 'regression',
  anomalies: 'anomalous',
  flaky: 'flaky',
  skipToPass: 'skip-to-pass',
  noneToPass: 'none-to-pass',
  changed: 'changed',
  passToPass: 'pass-to-pass',
  unchanged: 'unchanged',
} as const;
export type TestKind = keyof typeof TEST_KINDS;

export interface TestRow extends Partial<Record<State, TestStatus>> {
  id: string;
  kind: TestKind;
}

/** Every test by state, with the flips first. A file has a row only where it failed outside its tests, or is listed. */
export function testTable(results: Partial<Record<State, RunResult>>, lists: Partial<TestLists> = {}): TestRow[] {
  // One map for all three states, as a suite can have 50,000 tests.
  const rows = new Map<string, TestRow>();
  const quietFiles = new Set<string>();
  function note(id: string, state: State, status: TestStatus): void {
    const row = rows.get(id);
    if (row) row[state] = status;
    else rows.set(id, { id, kind: 'unchanged', base: undefined, test: undefined, fix: undefined, [state]: status });
  }
  for (const state of STATES) {
    for (const { id, status, tests } of results[state]?.files ?? []) {
      if (status !== 'clean') quietFiles.delete(id);
      else if (!rows.has(id)) quietFiles.add(id);
      note(id, state, status === 'clean' ? 'pass' : 'fail');
      for (const test of tests) note(test.id, state, test.status);
    }
  }

  const kinds = Object.keys(TEST_KINDS) as TestKind[];
  for (const kind of kinds) {
    for (const id of lists[kind as keyof TestLists] ?? []) {
      const row = rows.get(id);
      if (row) row.kind = kind;
    }
  }
  const byKind = new Map(kinds.map((kind) => [kind, [] as TestRow[]]));
  for (const row of rows.values()) {
    if (row.kind === 'unchanged' && quietFiles.has(row.id)) continue;
    if (row.kind === 'unchanged' && results.test && results.fix && row.test !== row.fix) row.kind = 'changed';
    byKind.get(row.kind)?.push(row);
  }
  return ([] as TestRow[]).concat(...byKind.values());
}
