// The contract between Taskmill and the grader, the program that runs one state inside a task's container.
import { z } from 'zod';
import { Service, Step, TestCommand } from '../image/recipe.ts';
import { Guards, GuardTrial, Tampering } from './guards.ts';
import { OtherMachine } from './machine.ts';

/** Raised whenever the grader could give other ids or results for the same job. */
export const GRADER_VERSION = 5;

/**
 * The grader's files are copied into this folder at run time, beside `job.json` and any of `test.patch` and
 * `solution.patch`. `node grader.mjs` writes `result.json` there and prints the tests' output.
 * `node grader.mjs --print-results` then prints a `[PASSED] name` or `[FAILED] name` line for each test in
 * `listed.json`, and exits with 0 only if all passed. `node grader.mjs --start-services` only starts the job's
 * services, and leaves them running.
 */
export const GRADER_DIR = '/taskmill';

/** What `--print-results` exits with, after naming no test, if a service did not start. */
export const NOT_GRADED = 75;

/** Of `result.json`. It is room for about 200,000 tests. */
export const MAX_RESULT_BYTES = 32 * 2 ** 20;

/** In the grader's folder: what a state's first run compiled, for its repeats. */
export const BUILD_CACHE_FILE = 'build-cache.tar';
/** A run that has compiled more saves nothing. */
export const MAX_BUILD_CACHE_BYTES = 256 * 2 ** 20;

export const GraderJob = z.strictObject({
  workdir: z.string(),
  /** Patches apply to it, even if an agent has committed since. */
  baseCommit: z.string(),
  build: z.array(Step),
  services: z.array(Service).optional(),
  tests: z.array(TestCommand),
  /** Run only the tests in these files and folders, given from the repository's root. Null is the whole suite. */
  only: z.array(z.string()).nullable(),
  /**
   * Beside a test patch, a solution's changes to test-side files, to runners' settings and to what is installed are
   * undone. Files listed here keep theirs, as the reference patch changes them.
   */
  fixFiles: z.array(z.string()),
  /** The files that hold the tests that decide, wherever they are. Those with only doctests keep a solution's code. */
  listedFiles: z.strictObject({ tests: z.array(z.string()), doctests: z.array(z.string()) }).optional(),
  /** Set when a prediction is graded. Canaries go beside the tests in `failToPass`. */
  guards: z.strictObject({ failToPass: z.array(z.string()), use: z.union([Guards, GuardTrial]) }).optional(),
  /** For the build and all test commands together. */
  timeoutSeconds: z.number().positive(),
  maxOutputBytes: z.number().positive(),
  /** A further limit on the test commands, in the seconds of `grader/work-clock.ts`. */
  workSeconds: z.number().positive().optional(),
  /**
   * After `only` has run, finds the units of each group that are slow, and how many groups fit in `totalSeconds` without
   * those. A unit is a list of files.
   */
  measure: z
    .strictObject({
      groups: z.array(z.strictObject({ units: z.array(z.array(z.string())), slowSeconds: z.number() })),
      totalSeconds: z.number(),
    })
    .optional(),
  machine: OtherMachine.optional(),
  /** Whether to write the build cache, or to unpack it. Grading a prediction does neither. */
  buildCache: z.enum(['save', 'restore']).optional(),
});
export type GraderJob = z.infer<typeof GraderJob>;

/** The tests that must pass, each with the name to print for it where that is not its id. */
export const ListedTests = z.array(z.object({ id: z.string(), name: z.string().optional() }));
export type ListedTests = z.infer<typeof ListedTests>;

export const TestStatus = z.enum(['pass', 'fail', 'skip']);
export type TestStatus = z.infer<typeof TestStatus>;

/**
 * What happened in a file or package outside its tests.
 * `unloaded`: it did not compile or load. `failed`: a hook or an assertion in a suite body failed, or it crashed.
 * A file whose only failures are tests is `clean`.
 */
export const FileStatus = z.enum(['clean', 'failed', 'unloaded']);
export type FileStatus = z.infer<typeof FileStatus>;

export const FileResult = z.object({
  /** The file's path from the repository's root. It is also its id where the file counts as a test. */
  id: z.string(),
  status: FileStatus,
  /** Where one program is built from several test files: those files, or their folders. */
  sources: z.array(z.string()).optional(),
  tests: z.array(z.object({ id: z.string(), status: TestStatus })),
});
export type FileResult = z.infer<typeof FileResult>;

/**
 * `completed`: every runner reached its end, whatever its tests did. `crashed`: one stopped early, after reporting
 * something. `no-report`: nothing was reported. The host, not the grader, sees `out-of-memory` and `disk-limit`.
 * `service-failed`: a service did not start, so nothing was applied or run.
 */
export const Ending = z.enum([
  'completed',
  'crashed',
  'no-report',
  'timeout',
  'output-limit',
  'report-limit',
  'process-limit',
  'disk-limit',
  'out-of-memory',
  'not-applied',
  'service-failed',
]);
export type Ending = z.infer<typeof Ending>;

export const RunResult = z.object({
  ending: Ending,
  /** A build step failed. The tests still ran, as some compilers write output despite errors. */
  buildFailed: z.boolean(),
  files: z.array(FileResult),
  /** The files in which the solution's changes were undone, wholly or in part. */
  undone: z.array(z.string()).optional(),
  /** Any of it voids the run. */
  tampering: z.array(Tampering).optional(),
});
export type RunResult = z.infer<typeof RunResult>;

/** What `result.json` holds. */
export const GraderOutput = RunResult.extend({
  /** The time inside the project's build and test commands. */
  commandMs: z.int32().nonnegative().optional(),
  /** The answer to `measure`: the files of the slow units, and how many units fit if not all do. */
  timing: z.object({ slow: z.array(z.string()), maxUnits: z.number().optional() }).optional(),
  /** The build cache that it saved also suits the same tests on other source. */
  isCacheForAnyState: z.literal(true).optional(),
  /** The answer to a trial of guards. */
  guards: Guards.optional(),
});
export type GraderOutput = z.infer<typeof GraderOutput>;

/** A test that was skipped or absent has not passed. */
export function notPassed(run: RunResult, ids: readonly string[]): string[] {
  const statuses = statusesOf(run);
  return ids.filter((id) => statuses.get(id) !== 'pass');
}

/**
 * Every test's status in a run, and none if it was tampered with. A file counts as a test too: it passes if nothing
 * failed outside its tests.
 */
export function statusesOf(run: RunResult): Map<string, TestStatus> {
  const statuses = new Map<string, TestStatus>();
  for (const file of run.tampering?.length ? [] : run.files) {
    statuses.set(file.id, file.status === 'clean' ? 'pass' : 'fail');
    for (const test of file.tests) statuses.set(test.id, test.status);
  }
  return statuses;
}
