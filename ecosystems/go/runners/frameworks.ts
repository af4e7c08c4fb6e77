import type { ReportedTest } from '../../../core/grading/report.ts';
import { readReport } from '../../../grader/runner.ts';
import type { GoPackage } from '../readers/go-test.ts';
import { readGinkgo1, readGinkgo2, readGocheck } from '../readers/specs.ts';

/** A library that runs a suite of its own inside one of Go's tests. */
export interface Framework {
  imported: RegExp;
  /** The test program's options that make it report each spec. */
  options(report: string): string[];
  /** The specs that a test ran, given what it printed. */
  read(output: string, report: string): ReportedTest[];
}

const RAN_SUITE = 'Running Suite: ';

const FRAMEWORKS: Framework[] = [
  {
    imported: /"github\.com\/onsi\/ginkgo\/v2(\/[\w/]+)?"/,
    options: (report) => ['-ginkgo.seed=1', '-ginkgo.no-color', `-ginkgo.json-report=${report}`],
    read: (output, report) => (output.includes(RAN_SUITE) ? readGinkgo2(readReport(report)) : []),
  },
  {
    imported: /github\.com\/onsi\/ginkgo"/,
    options: () => ['-ginkgo.seed=1', '-ginkgo.noColor', '-ginkgo.v'],
    read: (output) => (output.includes(RAN_SUITE) ? readGinkgo1(output) : []),
  },
  {
    imported: /(gopkg\.in\/check\.v1|github\.com\/[\w-]+\/check|\/gocheck)"/,
    options: () => ['-gocheck.v'],
    read: readGocheck,
  },
];

export function frameworkOf(testSources: readonly string[]): Framework | undefined {
  const texts = testSources.map(readReport);
  return FRAMEWORKS.find(({ imported }) => texts.some((text) => imported.test(text)));
}

/** A package's tests, each followed by the specs that it ran. */
export function withSpecs({ tests, printed }: GoPackage, framework: Framework, report: string): ReportedTest[] {
  return tests.flatMap((test) => {
    const own = printed.filter((piece) => piece.test === test.titles.join('/'));
    const specs = framework.read(own.map(({ text }) => text).join(''), report);
    return [test, ...specs.map((spec) => ({ ...spec, titles: [...test.titles, ...spec.titles] }))];
  });
}
