import type { RunResult } from '../../core/grading/contract.ts';
import { machineFor } from '../../core/grading/machine.ts';
import type { Scope } from '../../core/grading/scope.ts';
import type { Runs, Verdict } from '../../core/grading/verdict.ts';
import type { ContainerContext } from '../context.ts';
import { kindOf } from '../kinds/index.ts';
import type { Setting } from '../runs/run-grader.ts';
import { runState } from '../runs/run-state.ts';
import { repeatState } from './repeat-state.ts';
import { whyUnusable } from './test-run.ts';

export interface Repeated extends Required<Runs> {
  /** Sentences on repeats that did not reach their end. */
  notes: string[];
  /** One was cut short twice, so the lists are not confirmed. */
  isUnconfirmed: boolean;
  /** The files that decide the verdict, if they were seen to run alone as they do in the suite. */
  narrowed?: string[];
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

  async function runWholeScope(state: 'test' | 'fix', repeat: number): Promise<RunResult | undefined> {
    const result = await repeatState(ctx, setting, { state, repeat, first: first[state] }, runs.notes);
    return result && listable(result);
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
  const earlier = await kind.earlierRuns?.(ctx);
  const isFixShared = earlier !== undefined && earlier.fix.length >= repeats - 1;
  if (isFixShared) runs.fixRepeats = earlier.fix.map(listable);
  // It stands for the last repeat, unless that is the one that imitates another machine.
  if (isFixShared && earlier.test && repeats > 2) runs.testRepeats.push(listable(earlier.test));
  const last = repeats - runs.testRepeats.length;
  for (let repeat = 2; repeat <= last && isOpen(); repeat++) {
    let test = files && (await runTestFiles(files, repeat));
    if (test) runs.narrowed = files;
    else {
      files = runs.narrowed = undefined;
      test = await runWholeScope('test', repeat);
    }
    if (test) runs.testRepeats.push(test);
    if (test && isFixShared) continue;
    const fix = test && (await runWholeScope('fix', repeat));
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
