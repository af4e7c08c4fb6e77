import type { State } from '../../core/domain/vocabulary.ts';
import { withUntouched } from '../../core/grading/base-state.ts';
import { GRADER_VERSION } from '../../core/grading/contract.ts';
import { withoutCanaries } from '../../core/grading/guards.ts';
import { isCutShort } from '../../core/grading/run-summary.ts';
import { hashOfData, sha256 } from '../../core/util/hash.ts';
import { findRun, saveRun, type Run } from '../../prisma/store/attempts.ts';
import type { ContainerContext } from '../context.ts';
import { cacheFor } from './build-cache.ts';
import { runGrader, type Patches, type RunOptions, type Setting } from './run-grader.ts';

export function patchesOf({ change }: ContainerContext, state: State): Patches {
  return {
    tests: state === 'base' ? undefined : change.testPatch,
    solution: state === 'fix' ? change.fixPatch : undefined,
  };
}

interface Options extends Pick<RunOptions, 'workSeconds' | 'machine'> {
  repeat?: number;
  /** This run replaces a repeat that did not finish. */
  isRetry?: true;
  /** A patch to apply, in a state that has none. */
  solution?: Buffer;
  /** The run whose results stand for the files that the test patch leaves alone. */
  untouchedFrom?: Run;
}

/** Runs one state in a fresh container, unless this attempt has already made that very run in this image. */
export async function runState(
  ctx: ContainerContext,
  setting: Setting,
  wanted: State,
  { repeat = 1, workSeconds, machine, isRetry, solution, untouchedFrom }: Options = {},
): Promise<Run> {
  // With no test patch, the two states are the same.
  const state = wanted === 'base' && ctx.change.testPatch.length === 0 ? 'test' : wanted;
  const { recipe, image, scope, guards } = setting;
  const { id: candidateId, attempt } = ctx.candidate;
  const identity = { candidateId, attempt, imageId: image.id, state, repeat, graderVersion: GRADER_VERSION };
  const { revision = 0 } = ctx;
  // A refused repair has the same revision number as the accepted one, so the test patch tells them apart.
  const repair = revision > 0 ? [revision, sha256(ctx.change.testPatch)] : [];
  const { repeats: _repeats, suiteBudgetSeconds: _budget, ...limits } = ctx.config.tests;
  const { tests, services = [] } = recipe;
  const given = [solution && sha256(solution), untouchedFrom?.key, guards && [guards, setting.tests]].filter(Boolean);
  const key = hashOfData([identity, tests, scope.only, limits, machine, isRetry, ...repair, ...services, ...given]);
  // `workSeconds` changes the result only if the run is cut short, so only then is it part of the key.
  const keyIfCutShort = workSeconds === undefined ? key : hashOfData([key, workSeconds]);
  const stored = (await findRun(ctx.db, keyIfCutShort)) ?? (await findRun(ctx.db, key));
  if (stored) return stored;

  const cache = cacheFor({
    task: [candidateId, attempt, image.id, ...repair].join('/'),
    state,
    isFirst: repeat === 1,
    isGuarded: Boolean(guards),
    isRepeated: state !== 'base' && !solution && ctx.config.tests.repeats > 1,
  });
  const patches = { ...patchesOf(ctx, state), ...(solution && { solution }) };
  const step = `running the ${state} state${repeat > 1 ? `, run ${repeat}` : ''}`;
  const ran = await runGrader(ctx, setting, patches, { workSeconds, machine, step, ...cache.options });
  cache.keep(ran);
  const { result, log, durationMs, commandMs } = ran;
  return saveRun(ctx.db, {
    ...identity,
    key: isCutShort(ran.result) ? keyIfCutShort : key,
    revision,
    scope,
    ...{ result, log, durationMs, commandMs },
    ...(guards && { guards: ran.guards ?? ('canaries' in guards ? guards : withoutCanaries(guards)) }),
    ...(untouchedFrom && { result: withUntouched(ran.result, untouchedFrom.result, ctx.change.testFiles) }),
  });
}
