import { statusesOf, type ListedTests, type RunResult } from './contract.ts';

/** A run in the form that the stock `parse_log_jest_json` of other harnesses reads. Skipped or absent is not passed. */
export function resultLines(result: RunResult, listed: ListedTests): { lines: string[]; allPassed: boolean } {
  const statuses = statusesOf(result);
  const passed = (id: string) => statuses.get(id) === 'pass';
  return {
    lines: listed.map(({ id, name = id }) => `[${passed(id) ? 'PASSED' : 'FAILED'}] ${name}`),
    allPassed: listed.every(({ id }) => passed(id)),
  };
}
