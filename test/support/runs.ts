import type { FileStatus, RunResult, TestStatus } from '../../core/grading/contract.ts';

export type FileSpec = Record<string, TestStatus> | [FileStatus, Record<string, TestStatus>?];

/** A run from `{ file: { title: status } }`, or `{ file: [fileStatus, tests] }`. Ids are `file > title`. */
export function runOf(files: Record<string, FileSpec>, rest: Partial<RunResult> = {}): RunResult {
  return {
    ending: 'completed',
    buildFailed: false,
    files: Object.entries(files).map(([id, spec]) => {
      const [status, tests = {}] = Array.isArray(spec) ? spec : (['clean', spec] as const);
      return {
        id,
        status,
        tests: Object.entries(tests).map(([title, each]) => ({ id: `${id} > ${title}`, status: each })),
      };
    }),
    ...rest,
  };
}
