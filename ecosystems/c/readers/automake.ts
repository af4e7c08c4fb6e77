import type { TestStatus } from '../../../core/grading/contract.ts';
import type { ReportedTest } from '../../../core/grading/report.ts';

const STATUSES: Record<string, TestStatus | undefined> = { PASS: 'pass', SKIP: 'skip', XFAIL: 'skip' };

/** How the TAP driver logs a case: `PASS: cases.tap 1 - its name # SKIP why`. */
const LOGGED_CASE = /^(?:X?PASS|X?FAIL|SKIP|ERROR): \S+(?: \d+)?(?: -)?(.*?)(?: # (?:SKIP|TODO)\b.*)?$/gm;

/**
 * The results in a `.trs` file: one for a plain test, and one for each case under the TAP driver. That driver names its
 * cases only in the test's log, in the same order.
 */
export function readTrs(text: string, log: string, title: string): ReportedTest[] {
  const results = [...text.matchAll(/^:test-result: (\w+) *(.*)$/gm)];
  const logged = [...log.matchAll(LOGGED_CASE)].map(([, name = '']) => name.trim());
  // A plain test's log ends in `PASS name (exit status: 0)`, with no colon, so any such line there is the test's own output.
  const hasCases = logged.length === results.length && !/^X?[A-Z]+ .* \(exit status: \d+\)$/m.test(log);
  return results.map(([, result = '', name = ''], i) => ({
    titles: [name.replace(/^\d+ *(- )?/, '') || (hasCases && logged[i]) || title],
    status: STATUSES[result] ?? 'fail',
  }));
}
