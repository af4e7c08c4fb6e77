// Hspec and Tasty write no report, and take a reporter only in the test program's source, so their output is read.
import type { TestStatus } from '../../../core/grading/contract.ts';
import type { ReportedTest, SuiteResult } from '../../../core/grading/report.ts';

type Statuses = Record<string, TestStatus>;

/**
 * Groups are indented under each other, and `leaf` finds a test's title and mark. What is indented under a test is about
 * that test.
 */
function readTree(text: string, leaf: RegExp, statuses: Statuses): ReportedTest[] {
  const tests: ReportedTest[] = [];
  let open: { indent: number; title: string; isTest: boolean }[] = [];
  for (const line of text.split('\n').filter((each) => each.trim() !== '')) {
    const indent = line.search(/\S/);
    open = open.filter((each) => each.indent < indent);
    if (open.at(-1)?.isTest) continue;
    const [, title = line.trim(), mark = ''] = leaf.exec(line.trim()) ?? [];
    const status = statuses[mark];
    open.push({ indent, title, isTest: status !== undefined });
    if (status) tests.push({ titles: open.map((each) => each.title), status });
  }
  return tests;
}

const HSPEC: Statuses = { '✔': 'pass', v: 'pass', '✘': 'fail', x: 'fail', '‐': 'skip', '-': 'skip' };

/** Reads the output of `--format=checks`. */
export function readHspec(text: string): SuiteResult {
  const [results = ''] = text.split(/^Failures:$/m);
  const tests = readTree(results, /^(.*) \[([✔✘‐vx-])\](?: \(\d+ms\))?$/, HSPEC);
  return { tests, ended: /^\d+ examples?, \d+ failures?/m.test(text) };
}

const TASTY: Statuses = { OK: 'pass', FAIL: 'fail', TIMEOUT: 'fail', SKIP: 'skip', IGNORED: 'skip' };

export function readTasty(text: string): SuiteResult {
  // Cabal's own verdict on the suite looks like a test's.
  const own = text.replace(/^Test suite \S+: FAIL$/gm, '');
  const tests = readTree(own, /^(.*): +(OK|FAIL|TIMEOUT|SKIP|IGNORED)(?: \([^)]*\))*$/, TASTY);
  return { tests, ended: /^(All \d+ tests passed|\d+ out of \d+ tests failed)/m.test(text) };
}
