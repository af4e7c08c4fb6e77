// JUnit XML, as Surefire, Gradle and GoogleTest write it.
import type { TestStatus } from '../grading.ts';
import { descendants, parseXml, type Element } from '../xml.ts';

export interface JunitCase {
  /** The name of the `testsuite` around it. */
  suite: string;
  className: string;
  name: string;
  status: TestStatus;
}

export function readJunit(xml: string): JunitCase[] {
  return descendants(parseXml(xml), 'testsuite').flatMap((suite) =>
    descendants(suite, 'testcase').map((testCase) => ({
      suite: suite.attributes.name ?? '',
      className: testCase.attributes.classname ?? '',
      name: testCase.attributes.name ?? '',
      status: statusOf(testCase),
    })),
  );
}

function statusOf({ children, attributes }: Element): TestStatus {
  // A test that passed only when Surefire ran it again did fail.
  if (children.some(({ name }) => /^(failure|error|flakyFailure|flakyError)$/.test(name))) return 'fail';
  const isSkipped =
    children.some(({ name }) => name === 'skipped') ||
    attributes.status === 'notrun' ||
    attributes.result === 'skipped';
  return isSkipped ? 'skip' : 'pass';
}
