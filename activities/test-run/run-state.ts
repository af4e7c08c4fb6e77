import { GRADER_COMMAND, graderJob } from '../../core/grader-job.ts';
import { GRADER_DIR, GRADER_VERSION, RunResult, type Ending } from '../../core/grading.ts';
import { sha256 } from '../../core/hash.ts';
import type { Recipe } from '../../core/recipe.ts';
import type { Scope } from '../../core/scope.ts';
import type { State } from '../../core/vocabulary.ts';
import { findRun, saveRun, type Run } from '../../prisma/store/attempts.ts';
import { inFolder } from '../docker/archive.ts';
import { runContainer, type ContainerResult } from '../docker/container.ts';
import type { TaskImage } from '../environment/images.ts';
import { throwIfDiskFull } from '../faults.ts';
import { graderFiles } from '../grader-files.ts';
import type { Workbench } from '../workbench.ts';

export interface Setting {
  recipe: Recipe;
  image: TaskImage;
  scope: Scope;
}

/** The grader stops its own run on time, and keeps what was reported. This is for when it cannot. */
const GRACE_SECONDS = 60;

/** Runs one state in a fresh container, unless this attempt has already made that very run in this image. */
export async function runState(
  { db, engine, candidate, change, config, signal }: Workbench,
  { recipe, image, scope }: Setting,
  state: State,
  { repeat = 1, timeoutSeconds = config.tests.timeoutSeconds } = {},
): Promise<Run> {
  const { id: candidateId, attempt } = candidate;
  const identity = { candidateId, attempt, imageId: image.id, state, repeat, graderVersion: GRADER_VERSION };
  const key = sha256(JSON.stringify([identity, recipe.tests, scope.only], withSortedKeys));
  const stored = await findRun(db, key);
  if (stored) return stored;

  const job = graderJob({ recipe, scope, change }, { ...config.tests, timeoutSeconds });
  const files = [
    ...(await graderFiles()),
    { path: 'job.json', content: Buffer.from(JSON.stringify(job)) },
    ...(state === 'base' ? [] : [{ path: 'test.patch', content: change.testPatch }]),
    ...(state === 'fix' ? [{ path: 'solution.patch', content: change.fixPatch }] : []),
  ];
  const started = Date.now();
  const ran = await runContainer(
    engine,
    {
      image: image.id,
      command: GRADER_COMMAND,
      files: inFolder(`.${GRADER_DIR}`, files),
      outputPath: `${GRADER_DIR}/result.json`,
      network: 'none',
      limits: { ...config.tests, timeoutSeconds: timeoutSeconds + GRACE_SECONDS },
    },
    signal,
  );
  const result = resultOf(ran);
  if (result.ending !== 'completed') throwIfDiskFull(ran.log);
  return saveRun(db, { ...identity, key, scope, result, log: ran.log, durationMs: Date.now() - started });
}

/** A recipe that has been through jsonb comes back with its keys in another order. */
function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function resultOf({ output, timedOut, outOfMemory }: ContainerResult): RunResult {
  const result = parseResult(output);
  const ending: Ending = outOfMemory ? 'out-of-memory' : timedOut ? 'timeout' : result.ending;
  return { ...result, ending };
}

/** The tests can kill the grader or overwrite its file, and then have only themselves to blame. */
function parseResult(output: Buffer | undefined): RunResult {
  try {
    return RunResult.parse(JSON.parse(output?.toString() ?? ''));
  } catch {
    return { ending: 'no-report', buildFailed: false, files: [] };
  }
}
