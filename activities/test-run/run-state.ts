import { GRADER_VERSION, type Leftover } from '../../core/grading.ts';
import { sha256 } from '../../core/hash.ts';
import { dependencyLayerOf } from '../../core/layers.ts';
import type { State } from '../../core/vocabulary.ts';
import { findRun, saveRun, type Run } from '../../prisma/store/attempts.ts';
import { taskLayers } from '../environment/images.ts';
import type { Workbench } from '../workbench.ts';
import { heldLeftovers, holdLeftovers } from './leftovers.ts';
import { runGrader, type Patches, type Setting } from './run-grader.ts';

export function patchesOf({ change }: Workbench, state: State): Patches {
  return {
    tests: state === 'base' ? undefined : change.testPatch,
    solution: state === 'fix' ? change.fixPatch : undefined,
  };
}

/** Runs one state in a fresh container, unless this attempt has already made that very run in this image. */
export async function runState(
  bench: Workbench,
  setting: Setting,
  state: State,
  { repeat = 1, timeoutSeconds = bench.config.tests.timeoutSeconds } = {},
): Promise<Run> {
  const { recipe, image, scope } = setting;
  const { id: candidateId, attempt } = bench.candidate;
  const identity = { candidateId, attempt, imageId: image.id, state, repeat, graderVersion: GRADER_VERSION };
  const { revision = 0 } = bench;
  // Repairs that are refused share a number with the one that is not.
  const repair = revision > 0 ? [revision, sha256(bench.change.testPatch)] : [];
  const key = sha256(JSON.stringify([identity, recipe.tests, scope.only, ...repair], withSortedKeys));
  const stored = await findRun(bench.db, key);
  if (stored) return stored;

  const heirs = {
    environment: `${bench.repository.id}/${dependencyLayerOf(taskLayers(bench, setting.recipe))}`,
    candidateId: identity.candidateId,
    state: [identity.attempt, identity.imageId, state, ...repair].join('/'),
  };
  const isRepeated = state !== 'base' && bench.config.tests.repeats > 1;
  const leave: Leftover[] = repeat > 1 ? [] : isRepeated ? ['caches', 'outputs'] : ['caches'];
  const take = heldLeftovers(heirs);
  if (repeat === 1) take.delete('outputs');
  const { left, ...graded } = await runGrader(bench, setting, patchesOf(bench, state), { timeoutSeconds, take, leave });
  holdLeftovers(heirs, take, left);
  return saveRun(bench.db, { ...identity, key, revision, scope, ...graded });
}

/** A recipe that has been through jsonb comes back with its keys in another order. */
function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
