// The C and C++ test frameworks whose programs can list their cases, run one, and write a report.
import type { TestStatus } from '../../../core/grading/contract.ts';
import { childrenAt, descendants, parseXml, type Element } from '../../../core/util/xml.ts';
import { readJunit } from '../../shared/readers/junit.ts';

type Result = [name: string, status: TestStatus];

export interface Framework {
  /** Text that every program built with it contains. */
  marker: string;
  list: string[];
  namesIn(listing: string): string[];
  only(name: string): string[];
  reportTo(path: string): string[];
  read(report: string): Result[];
}

const linesOf = (text: string) => text.split(/\r?\n/).filter((line) => line.trim() !== '');

const googleTest: Framework = {
  marker: 'also_run_disabled_tests',
  list: ['--gtest_list_tests'],
  namesIn: (listing) =>
    [...listing.matchAll(/^(\S+\.)(?: +#.*)?\n((?: {2}\S.*\n)+)/gm)].flatMap(([, suite = '', cases = '']) =>
      linesOf(cases).map((line) => suite + line.trim().replace(/\s.*/, '')),
    ),
  only: (name) => [`--gtest_filter=${name}`],
  reportTo: (path) => [`--gtest_output=xml:${path}`, '--gtest_color=no'],
  read: (report) => readJunit(report).map(({ className, name, status }) => [`${className}.${name}`, status]),
};

const catch2: Framework = {
  marker: '--list-test-names-only',
  list: ['--list-test-names-only'],
  namesIn: (listing) => linesOf(listing).map((name) => name.replace(/^"(#.*)"$/, '$1')),
  only: (name) => [name.replace(/[\\,[\]*"~]/g, '\\$&')],
  reportTo: (path) => ['--reporter', 'xml', '--out', path],
  read: (report) =>
    descendants(parseXml(report), 'TestCase').flatMap((testCase) =>
      childrenAt(testCase, 'OverallResult').flatMap(({ attributes: { success, skips = '0' } }) => {
        const { name = '' } = testCase.attributes;
        const own: Result = [name, success !== 'true' ? 'fail' : skips === '0' ? 'pass' : 'skip'];
        // One skipped section makes its whole case skipped, so the other sections are then reported as tests.
        return skips === '0' ? [own] : [own, ...sectionsOf(testCase, name)];
      }),
    ),
};

/** The innermost sections. One that ran several times fails if it ever did, and else passes if it ever did. */
function sectionsOf(parent: Element, title: string): Result[] {
  const results = childrenAt(parent, 'Section').flatMap((section): Result[] => {
    const name = `${title} > ${section.attributes.name ?? ''}`;
    const inner = sectionsOf(section, name);
    const { failures, skipped } = childrenAt(section, 'OverallResults')[0]?.attributes ?? {};
    return inner.length > 0 ? inner : [[name, failures !== '0' ? 'fail' : skipped === 'true' ? 'skip' : 'pass']];
  });
  const rank = ([, status]: Result) => ['skip', 'pass', 'fail'].indexOf(status);
  return [...new Map(results.sort((a, b) => rank(a) - rank(b)))];
}

const catch3: Framework = { ...catch2, marker: '--list-listeners', list: ['--list-tests', '--verbosity', 'quiet'] };

const doctest: Framework = {
  marker: 'dt-list-test-cases',
  list: ['--list-test-cases'],
  namesIn: (listing) => linesOf(listing.split(/^={20,}$/m)[1] ?? ''),
  only: (name) => [`--test-case=${name.replace(/[\\,]/g, '\\$&')}`],
  reportTo: (path) => ['--reporters=xml', `--out=${path}`],
  read: (report) =>
    descendants(parseXml(report), 'TestCase').flatMap((testCase) =>
      childrenAt(testCase, 'OverallResultsAsserts').map(({ attributes }): Result => {
        const threw = descendants(testCase, 'Exception').length > 0;
        const passed = attributes.test_case_success
          ? attributes.test_case_success === 'true'
          : attributes.failures === '0' && !threw;
        return [testCase.attributes.name ?? '', passed ? 'pass' : 'fail'];
      }),
    ),
};

export const FRAMEWORKS = [googleTest, catch3, catch2, doctest];
