import type { RunResult } from '../../core/grading/contract.ts';
import { machineFor } from '../../core/grading/machine.ts';
import { summaryOf } from '../../core/grading/run-summary.ts';
import type { ContainerContext } from '../context.ts';
import type { Setting } from '../runs/run-grader.ts';
import { runState } from '../runs/run-state.ts';
import { whyUnusable } from './test-run.ts';

interface Repeat {
  state: 'test' | 'fix';
  repeat: number;
  /** The state's first run. */
  first: RunResult;
}

/** Undefined if it is no evidence even at the second try. A try that does not reach its end adds to `notes`. */
export async function repeatState(
  ctx: ContainerContext,
  setting: Setting,
  { state, repeat, first }: Repeat,
  notes: string[],
) {
  const machine = machineFor(repeat);
  const { result } = await runState(ctx, setting, state, { repeat, machine });
  const hasCrashed = result.ending === 'crashed' && first.ending !== 'crashed';
  if (!whyUnusable(state, result) && !hasCrashed) return result;
  // A few programs cannot run at all with a moved clock, which says nothing about their tests.
  const how = machine ? ", with this machine's own clock" : '';
  notes.push(`repeat ${repeat} of the ${state} state gave ${summaryOf(result)}, and was run again${how}`);
  const retry = await runState(ctx, setting, state, { repeat, isRetry: true });
  return whyUnusable(state, retry.result) ? undefined : retry.result;
}
