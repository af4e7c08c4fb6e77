import type { RunResult } from '../grading.ts';

/** A run in the form that one of SWE-bench's stock log parsers reads. Skipped is not passed. */
export function resultLines(result: RunResult): string[] {
  const line = (id: string, passed: boolean) => `[${passed ? 'PASSED' : 'FAILED'}] ${id}`;
  return result.files.flatMap((file) => [
    line(file.id, file.status === 'clean'),
    ...file.tests.map((test) => line(test.id, test.status === 'pass')),
  ]);
}
