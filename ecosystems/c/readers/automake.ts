import type { TestStatus } from '../../../core/grading/contract.ts';
import type { ReportedTest } from '../../../core/grading/report.ts';

const STATUSES: Record<string, TestStatus | undefined> = { PASS: 'pass', SKIP: 'skip', XFAIL: 'skip' };

/** The results in a `.trs` file: one for a plain test, and one for each case under the TAP driver. */
export function readTrs(text: string, title: string): ReportedTest[] {
  return [...text.matchAll(/^:test-result: (\w+) *(.*)$/gm)].map(([, result = '', name = '']) => ({
    titles: [name.replace(/^\d+ *(- )?/, '') || title],
    status: STATUSES[result] ?? 'fail',
  }));
}
