import type { FileStatus, TestStatus } from './contract.ts';

export interface ReportedTest {
  /** The titles of its suites, outermost first, then its own. */
  titles: string[];
  /** Null for a test that was declared but never ran. It has no result, but still counts when tests with the same title are numbered. */
  status: TestStatus | null;
}

/** What every report reader gives: one file's tests in declaration order, before they have ids. */
export interface ReportedFile {
  /** From the repository's root. */
  path: string;
  status: FileStatus;
  sources?: string[];
  tests: ReportedTest[];
}

/**
 * The title of one more test under a Python test that has subtests. That test passes on the subtests that ran, and this
 * one only if none was skipped.
 */
export const EVERY_SUBTEST = '(every subtest)';

const SEVERITY: FileStatus[] = ['clean', 'failed', 'unloaded'];

export function worseStatus(a: FileStatus, b: FileStatus): FileStatus {
  return SEVERITY.indexOf(a) > SEVERITY.indexOf(b) ? a : b;
}

/** The tests of one program. */
export interface SuiteResult {
  tests: ReportedTest[];
  /** It ran to its end. */
  ended: boolean;
}
