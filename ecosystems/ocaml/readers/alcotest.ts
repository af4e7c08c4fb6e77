import type { TestStatus } from '../../../core/grading/contract.ts';
import type { SuiteResult } from '../../../core/grading/report.ts';

const ALCOTEST: Record<string, TestStatus> = { OK: 'pass', FAIL: 'fail', ERROR: 'fail', SKIP: 'skip', TODO: 'skip' };

/** The number between a group and a title is a position, which a new test changes. */
export function readAlcotest(text: string): SuiteResult {
  const lines = text.matchAll(/^[ >] \[(OK|FAIL|ERROR|SKIP|TODO)\] +(.*?) +\d+ {3}(.*?)\.?$/gm);
  const tests = [...lines].map(([, mark = '', group = '', title = '']) => ({
    titles: [group, title],
    status: ALCOTEST[mark] ?? null,
  }));
  return { tests, ended: /^(Test Successful|\d+ failures?!) in /m.test(text) };
}
