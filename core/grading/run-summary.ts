import { abridged, plural } from '../util/text.ts';
import { isUnder } from '../util/tree.ts';
import type { Ending, FileResult, RunResult, TestStatus } from './contract.ts';

const LIMITS: readonly Ending[] = [
  'timeout',
  'out-of-memory',
  'output-limit',
  'report-limit',
  'process-limit',
  'disk-limit',
];

/** A run that exceeded one of its limits is no evidence about any test. */
export function isCutShort({ ending }: RunResult): boolean {
  return LIMITS.includes(ending);
}

export function summaryOf({ ending, buildFailed, files }: RunResult): string {
  const count = (wanted: TestStatus) =>
    files.flatMap(({ tests }) => tests).filter(({ status }) => status === wanted).length;
  const filesThat = (wanted: string, verb: string) => {
    const found = files.filter(({ status }) => status === wanted).length;
    return found > 0 && `${plural(found, 'file')} ${verb}`;
  };
  return [
    `${count('pass')} passed`,
    `${count('fail')} failed`,
    count('skip') > 0 && `${count('skip')} skipped`,
    filesThat('unloaded', 'did not load'),
    filesThat('failed', 'failed outside any test'),
    buildFailed && 'the build step failed',
    ending !== 'completed' && `ended: ${ending}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The files or packages of a run that hold the touched tests. */
export function touchedUnits({ files }: RunResult, testFiles: readonly string[]): FileResult[] {
  return files.filter(({ id, sources = [] }) =>
    testFiles.some((file) => file === id || sources.some((source) => isUnder(file, source))),
  );
}

/** Why nothing could flip, where the runner never met a touched test: type tests, say, or those that need a browser. */
export function untouchedNote(run: RunResult, testFiles: readonly string[]): string[] {
  const isReported = touchedUnits(run, testFiles).length > 0;
  return isReported ? [] : [`the test command reported none of the touched test files: ${abridged(testFiles)}`];
}
