// JUnit XML, as Surefire, Gradle, GoogleTest and OUnit write it.
import { decodeXML } from 'entities/decode';
import type { TestStatus } from '../../../core/grading/contract.ts';
import { captures } from '../../../core/util/text.ts';
import { descendants, parseXml, type Element } from '../../../core/util/xml.ts';

export interface JunitCase {
  /** The name of the `testsuite` around it. */
  suite: string;
  className: string;
  name: string;
  status: TestStatus;
}

export function readJunit(xml: string): JunitCase[] {
  // OUnit has no element for a skip, but its log is part of the report.
  const loggedSkips = captures(xml, /\bSkip test (.*)/g).map((line) => decodeXML(line));
  return descendants(parseXml(xml), 'testsuite').flatMap((suite) =>
    descendants(suite, 'testcase').map((testCase) => ({
      suite: suite.attributes.name ?? '',
      className: testCase.attributes.classname ?? '',
      name: testCase.attributes.name ?? '',
      status: statusOf(testCase, loggedSkips),
    })),
  );
}

function statusOf({ children, attributes }: Element, loggedSkips: string[]): TestStatus {
  // A test that passed only when Surefire ran it again did fail.
  if (children.some(({ name }) => /^(failure|error|flakyFailure|flakyError)$/.test(name))) return 'fail';
  const isSkipped =
    children.some(({ name }) => name === 'skipped') ||
    attributes.status === 'notrun' ||
    attributes.result === 'skipped' ||
    (attributes.name === attributes.classname &&
      loggedSkips.some((line) => line.startsWith(`${attributes.name ?? ''}: `)));
  return isSkipped ? 'skip' : 'pass';
}
