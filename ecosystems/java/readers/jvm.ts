import { posix } from 'node:path';
import type { ReportedFile } from '../../../core/grading/report.ts';
import { captures } from '../../../core/util/text.ts';
import type { JunitCase } from '../../shared/readers/junit.ts';

/** How runners name a failure of the class itself, as in a `@BeforeClass` method. */
const NOT_A_TEST = /^(|initializationError|classMethod|executionError|\(It is not a test .*\))$/;
/** The default `toString` of a parameter ends in an address, which differs in each run. */
const ADDRESS = /(?<=[\w;]@|Lambda\$?\d*\/0x)[0-9a-f]{5,}\b/g;

const DECLARATION = /^(?!package )(?:[@\w]\S* +)*?(?:class|object) +(\w+)/gm;

/** Groups test cases by their source files. `sourceOf` takes the name of a top-level class. */
export function byJvmSource(
  cases: readonly JunitCase[],
  sourceOf: (className: string) => string | undefined,
): ReportedFile[] {
  const files = new Map<string, ReportedFile>();
  for (const { suite, className, name, status } of cases) {
    // A display name may stand in for the class, and then only the suite has it.
    const owner = [className, suite].find((each) => sourceOf(each.replace(/\$.*/, ''))) ?? className;
    const [outer = '', ...nested] = owner.split('$');
    const path = sourceOf(outer) ?? outer;
    const file = files.get(path) ?? { path, status: 'clean', tests: [] };
    files.set(path, file);
    const inner = owner === className ? nested : [className];
    if (!NOT_A_TEST.test(name) && name !== className)
      file.tests.push({ titles: [...inner, name.replace(ADDRESS, '')], status });
    else if (status === 'fail') file.status = 'failed';
    else if (status === 'skip') file.tests.push({ titles: [...inner, '(class)'], status });
  }
  return [...files.values()];
}

/** The top-level classes of a source file. The package comes from its text, as folders need not match it. */
export function classesIn(path: string, source: string): string[] {
  // Scala nests one package clause in another.
  const packages = [...source.matchAll(/^\s*package\s+(?!object\b)([\w.`]+)/gm)].map(([, name = '']) => name);
  const named = posix.basename(path).replace(/\.\w+$/, '');
  const declared = /\.(kt|scala)$/.test(path) ? captures(source, DECLARATION) : [];
  return (declared.length > 0 ? declared : [named]).map((name) => [...packages, name].join('.').replaceAll('`', ''));
}

/** By the names that build tools look for or, as a build may look for others, by its annotations. */
export function isTestClass(className: string, source: string): boolean {
  const isNamedSo = /^Test|(Tests?|TestCase|Spec|Specification|Suite|Props)$/.test(className.replace(/.*\./, ''));
  return isNamedSo || /^\s*@(\w+\.)*(Parameterized|Repeated)?Test\b/m.test(source);
}

/** sbt reports a test that ScalaTest cancelled as passed. Only the log shows that it did not run. */
export function withCancelledTests(files: ReportedFile[], log: string): ReportedFile[] {
  const cancelled = captures(log, /^\[info\] +(?:- |Scenario: )(.+?) !!! CANCELED !!!/gm);
  // The log has only the test's own title, while the report puts the titles of its suites before it.
  const isCancelled = (title = '') => cancelled.some((words) => ` ${title}`.endsWith(` ${words}`));
  return files.map((file) => ({
    ...file,
    tests: file.tests.map((test) =>
      test.status === 'pass' && isCancelled(test.titles.at(-1)) ? { ...test, status: 'skip' } : test,
    ),
  }));
}
