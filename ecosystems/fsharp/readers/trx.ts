// The report of `dotnet test --logger trx`.
import type { TestStatus } from '../../../core/grading/contract.ts';
import type { SuiteResult } from '../../../core/grading/report.ts';
import { childrenAt, parseXml, textAt } from '../../../core/util/xml.ts';

const SKIPPED = /^(NotExecuted|Inconclusive|Pending|NotRunnable)$/;

function statusOf(outcome = ''): TestStatus {
  if (outcome === 'Passed') return 'pass';
  return SKIPPED.test(outcome) ? 'skip' : 'fail';
}

export function readTrx(xml: string): SuiteResult {
  const document = parseXml(xml);
  const classes = new Map(
    childrenAt(document, 'TestRun', 'TestDefinitions', 'UnitTest').map((test) => [
      test.attributes.id,
      childrenAt(test, 'TestMethod')[0]?.attributes.className ?? '',
    ]),
  );
  const tests = childrenAt(document, 'TestRun', 'Results', 'UnitTestResult').map(({ attributes }) => {
    const { testId, testName = '', outcome } = attributes;
    const owner = classes.get(testId) ?? '';
    // xUnit puts the class before the name, and NUnit does not.
    const title = testName.startsWith(`${owner}.`) ? testName.slice(owner.length + 1) : testName;
    return { titles: [owner, title].filter(Boolean), status: statusOf(outcome) };
  });
  const notes = childrenAt(document, 'TestRun', 'ResultSummary', 'RunInfos', 'RunInfo');
  return {
    // Results come in the order in which they ended.
    tests: tests.sort((a, b) => (a.titles.join() < b.titles.join() ? -1 : 1)),
    ended: !notes.some((note) => textAt(note, 'Text')?.includes('test run was aborted')),
  };
}
