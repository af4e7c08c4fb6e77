// What Rust's test harness and rustdoc report.
import type { TestStatus } from '../../../core/grading/contract.ts';
import type { ReportedTest } from '../../../core/grading/report.ts';
import { captures } from '../../../core/util/text.ts';

/** The names that `--list` prints. Harnesses that imitate libtest may put a kind first, and allow spaces. */
export function listedTests(output: string): string[] {
  return captures(output, /^(?:\[[^\]]*\] )?(.+): test$/gm);
}

/** Reads a `--logfile`. A record is a status, a message of any number of lines, and the name. */
export function readLogfile(text: string, names: readonly string[]): Map<string, TestStatus> {
  const known = new Set(names);
  const statuses = new Map<string, TestStatus>();
  let open: TestStatus | undefined;
  for (const line of text.split('\n')) {
    open ??= line.startsWith('ok ')
      ? 'pass'
      : line.startsWith('ignored')
        ? 'skip'
        : line.startsWith('failed')
          ? 'fail'
          : undefined;
    const name = line.slice(line.lastIndexOf(' ') + 1);
    if (!open || !known.has(name)) continue;
    statuses.set(name, open);
    open = undefined;
  }
  return statuses;
}

/**
 * The doctests that rustdoc printed, by file. They are in the order of their lines, which are no part of their names.
 */
export function readDoctests(output: string): Map<string, ReportedTest[]> {
  const results = [...output.matchAll(/^test (\S+\.rs) - (.*?) ?\(line (\d+)\).* \.\.\. (ok|FAILED|ignored)/gm)];
  const files = new Map<string, ReportedTest[]>();
  for (const [, file = '', item = '', , outcome] of results.sort((a, b) => Number(a[3]) - Number(b[3]))) {
    const status = outcome === 'ok' ? 'pass' : outcome === 'ignored' ? 'skip' : 'fail';
    files.set(file, [...(files.get(file) ?? []), { titles: [item || '(crate)'], status }]);
  }
  return files;
}
