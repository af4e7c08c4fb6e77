// JUnit XML of one test file, as Bun and Deno write it. The outermost suite is the file, and Bun nests one for each `describe`.
import type { ReportedTest } from '../../../core/grading/report.ts';
import { childrenAt, type Element, parseXml } from '../../../core/util/xml.ts';

function testsIn(suite: Element, outer: string[]): ReportedTest[] {
  return suite.children.flatMap((child): ReportedTest[] => {
    const titles = [...outer, child.attributes.name ?? ''];
    if (child.name === 'testsuite') return testsIn(child, titles);
    if (child.name !== 'testcase') return [];
    const has = (...names: string[]) => child.children.some(({ name }) => names.includes(name));
    return [{ titles, status: has('failure', 'error') ? 'fail' : has('skipped') ? 'skip' : 'pass' }];
  });
}

export function readNestedJunit(xml: string): ReportedTest[] {
  return childrenAt(parseXml(xml), 'testsuites', 'testsuite').flatMap((file) => testsIn(file, []));
}
