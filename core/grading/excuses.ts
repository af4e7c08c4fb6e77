import { without } from '../util/text.ts';
import { notPassed, type RunResult } from './contract.ts';

export interface Reruns {
  /** How many times in all the tests may be run with one patch. */
  repeats: number;
  /** The patch that is graded is the reference patch, so its own failure is evidence. */
  isReference: boolean;
  /** Each is a run in a fresh container. */
  withReference(): Promise<RunResult>;
  withPrediction(): Promise<RunResult>;
}

/**
 * Those of `tests` that failed in a prediction's first run, and not by its fault. A test must fail with the reference patch
 * too. It must also pass with the prediction in another run, unless it no longer passes with the reference patch at all.
 */
export async function findExcused(first: RunResult, tests: readonly string[], reruns: Reruns): Promise<string[]> {
  const suspects = notPassed(first, tests);
  if (suspects.length === 0 || reruns.repeats === 1) return [];

  const references = reruns.isReference ? [first] : [];
  for (let run = 2; run <= reruns.repeats; run++) references.push(await reruns.withReference());
  const failures = references.filter(({ ending }) => ending === 'completed').map((run) => notPassed(run, suspects));
  const failsOnce = suspects.filter((id) => failures.some((failed) => failed.includes(id)));
  if (reruns.isReference) return failsOnce;

  const failsAlways = (id: string) => failures.length > 1 && failures.every((failed) => failed.includes(id));
  let broken = failsOnce.filter((id) => !failsAlways(id));
  for (let run = 2; run <= reruns.repeats && broken.length > 0; run++) {
    broken = notPassed(await reruns.withPrediction(), broken);
  }
  return without(failsOnce, broken);
}
