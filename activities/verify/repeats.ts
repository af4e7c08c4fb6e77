import type { RunResult } from '../../core/grading/contract.ts';
import { machineFor } from '../../core/grading/machine.ts';
import { summaryOf } from '../../core/grading/run-summary.ts';
import type { Scope } from '../../core/grading/scope.ts';
import type { Runs, Verdict } from '../../core/grading/verdict.ts';
import type { ContainerContext } from '../context.ts';
import { kindOf } from '../kinds/index.ts';
import type { Setting } from '../runs/run-grader.ts';
import { runState } from '../runs/run-state.ts';
import { whyUnusable } from './test-run.ts';

export interface Repeated extends Required<Runs> {
  /** Sentences on repeats that did not reach their end. */
  notes: string[];
  /** One was cut short twice, so the lists are not confirmed. */
  isUnconfirmed: boolean;
}

/** Repeats the test and fix states for as long as that could change the verdict. `listable` is applied to each result. */
export async function withRepeats(
  ctx: ContainerContext,
  setting: Setting,
  first: Runs,
  listable: (result: RunResult) => RunResult,
): Promise<Repeated> {
  const kind = kindOf(ctx.repository);
  const runs: Repeated = { ...first, testRepeats: [], fixRepeats: [], notes: [], isUnconfirmed: false };

  /** Undefined if it is no evidence even at the second try. */
  async function runWholeScope(state: 'test' | 'fix', repeat: number): Promise<RunResult | undefined> {
    const machine = machineFor(repeat);
    const { result } = await runState(ctx, setting, state, { repeat, machine });
    const hasCrashed = result.ending === 'crashed' && first[state].ending !== 'crashed';
    if (!whyUnusable(state, result) && !hasCrashed) return listable(result);
    // A few programs cannot run at all with a moved clock, which says nothing about their tests.
    const how = machine ? ", with this machine's own clock" : '';
    runs.notes.push(`repeat ${repeat} of the ${state} state gave ${summaryOf(result)}, and was run again${how}`);
    const retry = await runState(ctx, setting, state, { repeat, isRetry: true });
    return whyUnusable(state, retry.result) ? undefined : listable(retry.result);
  }

  /** Undefined if these files need the rest of their suite around them, or the runner cannot pick them out. */
  async function runTestFiles(only: string[], repeat: number): Promise<RunResult | undefined> {
    const scope: Scope = { level: 'files', only };
    const { result } = await runState(ctx, { ...setting, scope }, 'test', { repeat, machine: machineFor(repeat) });
    const listed = listable(result);
    return !whyUnusable('test', result) && covers(listed, first.test, only) ? listed : undefined;
  }

  let files = kind.filesToConfirm?.(first);
  const isOpen = () => !runs.isUnconfirmed && kind.isWorthRepeating(runs, ctx.config);
  const repeats = Math.max(ctx.config.tests.repeats, mayBeUnlucky(kind.judge(first, ctx.config)) ? 2 : 1);
  for (let repeat = 2; repeat <= repeats && isOpen(); repeat++) {
    let test = files && (await runTestFiles(files, repeat));
    if (!test) {
      files = undefined;
      test = await runWholeScope('test', repeat);
    }
    const fix = test && (await runWholeScope('fix', repeat));
    if (test) runs.testRepeats.push(test);
    if (fix) runs.fixRepeats.push(fix);
    else runs.isUnconfirmed = true;
  }
  return runs;
}

/** In a large suite some test fails by chance in most runs, so one run never rejects what would otherwise be a task. */
function mayBeUnlucky({ reason, failToPass }: Verdict): boolean {
  return failToPass.length > 0 && (reason === 'regression' || reason === 'anomalous');
}

/** Whether a narrowed run met the same tests in these files as the first run did. */
function covers(narrowed: RunResult, first: RunResult, files: readonly string[]): boolean {
  const outline = (run: RunResult, id: string) => {
    const file = run.files.find((each) => each.id === id);
    return JSON.stringify([file?.status, file?.tests.map((test) => test.id).sort()]);
  };
  return files.every((id) => outline(narrowed, id) === outline(first, id));
}
