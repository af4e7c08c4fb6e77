import type { SuiteResult } from '../../../core/grading/report.ts';
import { readJunit } from '../../shared/readers/junit.ts';

/**
 * OUnit names a test by a path in which each label follows its position. A new test changes those, so they are
 * dropped.
 */
export function readOunit(xml: string): SuiteResult {
  const tests = readJunit(xml).map(({ name, status }) => ({
    titles: name.split(/(?::\d+)+:?/).filter(Boolean),
    status,
  }));
  return { tests, ended: true };
}
