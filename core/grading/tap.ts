import { Parser, type Result } from 'tap-parser';
import type { TestStatus } from './contract.ts';
import type { ReportedTest } from './report.ts';

export interface TapReport {
  tests: ReportedTest[];
  /** It has a plan, the plan was met, and it did not bail out. */
  complete: boolean;
}

/** A point with which node-tap says that the program stopped early. */
function isAbandonment(point: Partial<Result>): boolean {
  return !point.ok && /^(child test left in queue|test unfinished|timeout!)/.test(point.name ?? '');
}

function statusOf(point: Result): TestStatus {
  if (point.skip || point.todo) return 'skip';
  return point.ok ? 'pass' : 'fail';
}

/** `statuses` is given the status of each of the parser's own points. */
function collect(parser: Parser, statuses: TestStatus[] = []): ReportedTest[] {
  const tests: ReportedTest[] = [];
  let subtests: ReportedTest[] | undefined;
  let inner: TestStatus[] = [];
  parser.on('child', (child: Parser) => {
    inner = [];
    subtests = collect(child, inner);
  });
  parser.on('assert', (point: Result) => {
    const titles = [point.name];
    const onlySkips = point.ok && inner.length > 0 && inner.every((each) => each === 'skip');
    const status = onlySkips ? 'skip' : statusOf(point);
    statuses.push(status);
    // Inside a subtest, a point that closes no subtest of its own is only one of its assertions.
    const isTest = !parser.parent || subtests !== undefined || status === 'skip';
    if (isTest && !isAbandonment(point)) tests.push({ titles, status });
    for (const test of subtests ?? []) tests.push({ ...test, titles: [...titles, ...test.titles] });
    subtests = undefined;
    inner = [];
  });
  return tests;
}

/** Reads one program's TAP. Its tests are the top-level points, and subtests at any depth. */
export function readTap(text: string): TapReport {
  const parser = new Parser();
  const tests = collect(parser);
  parser.end(text);
  const plan = parser.results?.plan;
  const planWasMet = /^1\.\.\d/m.test(text) && plan?.end === parser.count;
  return { tests, complete: planWasMet && !parser.bailedOut && !parser.failures.some(isAbandonment) };
}
