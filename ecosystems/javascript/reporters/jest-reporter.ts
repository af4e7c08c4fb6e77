import type { TestStatus } from '../../../core/grading/contract.ts';
import { claimReport, emit } from './events.ts';
import { statusAfterLoadError } from './load-errors.ts';

interface JestTest {
  ancestorTitles: string[];
  title: string;
  status: string;
  failureMessages?: string[];
}

export interface JestFile {
  testFilePath: string;
  testResults: JestTest[];
  testExecError?: unknown;
  displayName?: string | { name: string };
}

/** Jasmine reports an error in a suite's body as a test with this title. */
const SUITE_BODY_ERROR = 'encountered a declaration exception';
const HOOK_FRAME = /\bat _callCircusHook\b/;

function statusOf(test: JestTest): TestStatus {
  if (test.status === 'passed') return 'pass';
  return test.status === 'failed' ? 'fail' : 'skip';
}

export function reportJestFile(result: JestFile): void {
  const file = result.testFilePath;
  const project = typeof result.displayName === 'object' ? result.displayName.name : result.displayName;
  if (result.testExecError) {
    const status = result.testResults.length > 0 ? 'failed' : statusAfterLoadError(result.testExecError);
    emit({ type: 'problem', file, status });
  }
  for (const test of result.testResults) {
    const isSuiteBody = test.title === SUITE_BODY_ERROR && test.status === 'failed';
    if (isSuiteBody || HOOK_FRAME.test(String(test.failureMessages))) emit({ type: 'problem', file, status: 'failed' });
    const titles = (project ? [`[${project}]`] : []).concat(test.ancestorTitles, test.title).map(String);
    if (!isSuiteBody) emit({ type: 'test', file, titles, status: statusOf(test) });
  }
  emit({ type: 'finish', file });
}

claimReport();
