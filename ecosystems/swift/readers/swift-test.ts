import type { ReportedFile, ReportedTest } from '../../../core/grading/report.ts';
import { groupBy } from '../../../core/util/groups.ts';
import { captures } from '../../../core/util/text.ts';
import type { JunitCase } from '../../shared/readers/junit.ts';

/**
 * Groups the cases of XCTest and Swift Testing by module, as a class is named `Module.Suite`. With no cases,
 * the modules whose folders the compiler's errors name did not build. The others were merely hidden by them.
 */
export function bySwiftModule(cases: JunitCase[], folders: Map<string, string>, log: string): ReportedFile[] {
  if (cases.length === 0) {
    const errors = log.match(/^.*\.swift:\d+:\d+: error.*/gm) ?? [];
    return [...folders]
      .filter(([, folder]) => errors.some((error) => error.startsWith(`${folder}/`)))
      .map(([path]) => ({ path, status: 'unloaded', tests: [] }));
  }
  // SwiftPM's report has only failures, so a skip is known by XCTest's own line, which leaves out the module.
  const skipped = new Set(captures(log, /Test Case '(.+)' skipped \(/g));
  const testOf = ({ className, name, status }: JunitCase): ReportedTest => {
    const titles = [...className.split('.').slice(1), name];
    return { titles, status: status === 'pass' && skipped.has(titles.join('.')) ? 'skip' : status };
  };
  // Parallel tests are reported in the order in which they end.
  const sorted = cases.toSorted((a, b) => (`${a.className}/${a.name}` < `${b.className}/${b.name}` ? -1 : 1));
  return [...groupBy(sorted, ({ className }) => className.replace(/\..*/, ''))].map(([path, own]) => ({
    path,
    status: 'clean',
    tests: own.map(testOf),
  }));
}
