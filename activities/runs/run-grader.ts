import { DISK_FULL, diskFull } from '../../clients/faults.ts';
import { inFolder, type ArchiveFile } from '../../clients/sandbox/archive.ts';
import type { ContainerJob, ContainerResult } from '../../clients/sandbox/sandbox.ts';
import type { Change } from '../../core/domain/changes/change.ts';
import { Fault } from '../../core/domain/errors.ts';
import {
  BUILD_CACHE_FILE,
  GRADER_DIR,
  GraderOutput,
  MAX_BUILD_CACHE_BYTES,
  MAX_RESULT_BYTES,
  type GraderJob,
  type RunResult,
} from '../../core/grading/contract.ts';
import { GRADER_COMMAND, graderJob, type ListedIds } from '../../core/grading/grader-job.ts';
import type { Guards, GuardTrial } from '../../core/grading/guards.ts';
import type { Scope } from '../../core/grading/scope.ts';
import type { Recipe } from '../../core/image/recipe.ts';
import { parseJson } from '../../core/util/json.ts';
import { lastLines, oneLine } from '../../core/util/text.ts';
import { recordImageUse } from '../../prisma/store/images.ts';
import type { ContainerContext } from '../context.ts';
import type { TaskImage } from '../stages/environment/images.ts';
import { graderFiles } from './grader-files.ts';

/** What tests run in, and which of them run. */
export interface Setting {
  recipe: Recipe;
  image: TaskImage;
  scope: Scope;
  /** Set when a prediction is graded. */
  tests?: ListedIds;
  guards?: Guards | GuardTrial | null;
}

export interface Patches {
  tests?: Change['testPatch'];
  solution?: Buffer;
}

export interface Graded {
  result: RunResult;
  log: string;
  durationMs: number;
  commandMs: number | null;
  buildCache: Buffer | undefined;
  isCacheForAnyState: GraderOutput['isCacheForAnyState'];
  timing: GraderOutput['timing'];
  guards: GraderOutput['guards'];
}

export interface RunOptions extends Pick<GraderJob, 'workSeconds' | 'measure' | 'machine'> {
  timeoutSeconds?: number;
  /** The build cache that an earlier run of the candidate saved. */
  buildCache?: Buffer;
  saveCache?: boolean;
  /** What the live log calls this run. */
  step?: string;
}

const RESULT_FILE = `${GRADER_DIR}/result.json`;
const CACHE_FILE = `${GRADER_DIR}/${BUILD_CACHE_FILE}`;

/**
 * The grader stops its own run at a limit, and keeps what was reported. The container's limits are this much higher,
 * in case it cannot.
 */
const GRACE_SECONDS = 60;
const GRACE_MB = 1;

const NO_REPORT: GraderOutput = { ending: 'no-report', buildFailed: false, files: [] };

export async function graderInputs(job: GraderJob, { tests, solution }: Patches): Promise<ArchiveFile[]> {
  return inFolder(`.${GRADER_DIR}`, [
    ...(await graderFiles()),
    { path: 'job.json', content: Buffer.from(JSON.stringify(job)) },
    ...(tests ? [{ path: 'test.patch', content: tests }] : []),
    ...(solution ? [{ path: 'solution.patch', content: solution }] : []),
  ]);
}

/** Runs the tests with these patches in a fresh container. Validation and evaluation both come through here. */
export async function runGrader(
  { db, sandbox, change, config, signal, live }: ContainerContext,
  { recipe, image, scope, tests, guards: given }: Setting,
  patches: Patches,
  {
    timeoutSeconds = config.tests.timeoutSeconds,
    buildCache,
    saveCache,
    step = 'running tests',
    ...options
  }: RunOptions = {},
): Promise<Graded> {
  const job = graderJob({ recipe, scope, change, tests, guards: given }, { ...config.tests, timeoutSeconds });
  const cacheAction = buildCache ? 'restore' : saveCache ? 'save' : undefined;
  const files = await graderInputs({ ...job, ...options, buildCache: cacheAction }, patches);
  if (buildCache) files.push({ path: `.${CACHE_FILE}`, content: buildCache });
  const containerJob: ContainerJob = {
    image: image.id,
    command: GRADER_COMMAND,
    files,
    outputs: {
      [RESULT_FILE]: MAX_RESULT_BYTES,
      ...(saveCache && { [CACHE_FILE]: MAX_BUILD_CACHE_BYTES }),
    },
    network: 'none',
    watch: live?.watch(step),
    hostname: options.machine?.hostname,
    limits: {
      ...config.tests,
      timeoutSeconds: timeoutSeconds + GRACE_SECONDS,
      maxOutputMb: config.tests.maxOutputMb + GRACE_MB,
    },
  };

  async function runOnce(): Promise<Graded> {
    const started = Date.now();
    const ran = await sandbox.run(containerJob, signal);
    const { commandMs = null, timing, guards, isCacheForAnyState, ...result } = resultOf(ran);
    const graded = {
      result,
      log: ran.log,
      durationMs: Date.now() - started,
      commandMs,
      timing,
      guards,
      isCacheForAnyState,
      // A grader that was stopped may have written half an archive.
      buildCache: ran.exitCode === 0 && !ran.limit ? ran.outputs.get(CACHE_FILE) : undefined,
    };
    await recordImageUse(db, sandbox.host, image.tag);
    // A test can print the same words, so the disk is measured. Removing the container has freed some of it again.
    const leastFreeBytes = (result.ending === 'completed' ? 1 : 10) * 2 ** 30;
    if (DISK_FULL.test(ran.log) && (await sandbox.measureDisk(signal)).freeBytes < leastFreeBytes) throw diskFull();
    // A server may refuse a date far ahead. Such a repeat is run again with the real clock.
    if (result.ending === 'service-failed' && !options.machine) {
      throw new Fault('service-error', oneLine(lastLines(ran.log, 8)));
    }
    return graded;
  }
  const first = await runOnce();
  // The disk may have been full and been cleared since, so run once more. A test that only prints those words will do
  // so again.
  return DISK_FULL.test(first.log) ? runOnce() : first;
}

function resultOf({ exitCode, outputs, limit }: ContainerResult): GraderOutput {
  // Code under test can write a result of its own, and then kill the grader before that replaces it.
  const result = (exitCode === 0 && parseJson(GraderOutput, outputs.get(RESULT_FILE)?.toString() ?? '')) || NO_REPORT;
  return { ...result, ending: limit ?? result.ending };
}
