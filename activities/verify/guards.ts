// Finds the strictest guards under which the reference patch still resolves a task, and an empty patch still does not.
import { isDeepStrictEqual } from 'node:util';
import type { FileResult, RunResult } from '../../core/grading/contract.ts';
import { gradeOf } from '../../core/grading/grade.ts';
import type { ListedIds } from '../../core/grading/grader-job.ts';
import { describeGuards, type Guards, type GuardTrial } from '../../core/grading/guards.ts';
import { summaryOf } from '../../core/grading/run-summary.ts';
import { abridged } from '../../core/util/text.ts';
import type { ContainerContext } from '../context.ts';
import type { Setting } from '../runs/run-grader.ts';
import { runState } from '../runs/run-state.ts';

export interface FoundGuards {
  guards: Guards;
  /** Why the stricter guards would not do. */
  notes: string[];
}

export type GuardSearch = FoundGuards | { problem: string };

/** The runs of a search, which also show how steady the tests are. */
export interface Controls {
  /** The reference patch's runs. One failed by chance if a later one under the same guards did not fail. */
  references: { result: RunResult; trial: GuardTrial; outcome: 'resolved' | 'failed' | 'failed-by-chance' }[];
  empty: RunResult[];
}

interface Options {
  /** The files of the fail-to-pass tests, if those can be run alone. */
  deciding?: string[];
  /** The number that each state's first run here gets. */
  firstRepeat?: number;
}

export function evidenceOfGuards({ guards, notes }: FoundGuards): string[] {
  return [describeGuards(guards), ...notes];
}

export async function findGuards(
  ctx: ContainerContext,
  setting: Setting,
  { failToPass, passToPass }: ListedIds,
  { deciding, firstRepeat = 1 }: Options = {},
): Promise<GuardSearch & Controls> {
  const tests = { failToPass, passToPass };
  const { references, empty }: Controls = { references: [], empty: [] };

  async function attempt(trial: GuardTrial): Promise<GuardSearch> {
    const repeat = firstRepeat + references.length;
    const { result, guards } = await runState(ctx, { ...setting, tests, guards: trial }, 'fix', { repeat });
    const grade = gradeOf(result, tests);
    if (grade.outcome !== 'resolved' || !guards) {
      references.push({ result, trial, outcome: 'failed' });
      const failed = abridged([...grade.failToPass.failed, ...grade.passToPass.failed], 3);
      return { problem: `the reference patch does not pass ${failed || 'its tests'} (${summaryOf(result)})` };
    }
    for (const earlier of references) {
      if (earlier.outcome === 'failed' && isDeepStrictEqual(earlier.trial, trial)) earlier.outcome = 'failed-by-chance';
    }
    references.push({ result, trial, outcome: 'resolved' });
    return (await isResolvedByNothing(guards)) ? { problem: 'an empty patch resolves it' } : { guards, notes: [] };
  }

  async function runEmpty(guards: Guards, scope = setting.scope): Promise<RunResult> {
    const repeat = firstRepeat + empty.length;
    const { result } = await runState(ctx, { ...setting, scope, tests, guards }, 'test', { repeat });
    empty.push(result);
    return result;
  }

  /** A test may fail without the fix only for root. One that is seen to fail settles that, so the rest need not run. */
  async function isResolvedByNothing(guards: Guards): Promise<boolean> {
    const few = deciding && (await runEmpty(guards, { level: 'files', only: deciding }));
    const isFailing = (file: FileResult) =>
      file.status === 'unloaded' ||
      (file.status === 'failed' && failToPass.includes(file.id)) ||
      file.tests.some(({ id, status }) => status === 'fail' && failToPass.includes(id));
    return !few?.files.some(isFailing) && gradeOf(await runEmpty(guards), tests).outcome === 'resolved';
  }

  async function bestFor(unprivileged: boolean): Promise<GuardSearch> {
    const withAll = await attempt({ unprivileged, tryCanaries: 'all' });
    if ('guards' in withAll) return withAll;
    // One more run tells whether the user or the canaries are the cause. A rare failure is no reason to lose a guard.
    let bare = await attempt({ unprivileged, tryCanaries: 'none' });
    for (let repeat = 2; repeat <= ctx.config.tests.repeats && 'problem' in bare; repeat++) {
      bare = await attempt({ unprivileged, tryCanaries: 'none' });
    }
    if ('problem' in bare) return bare;
    const again = await attempt({ unprivileged, tryCanaries: 'all' });
    if ('guards' in again) return again;
    const withPlain = await attempt({ unprivileged, tryCanaries: 'plain' });
    return { ...('guards' in withPlain ? withPlain : bare), notes: [`with every canary, ${withAll.problem}`] };
  }

  async function best(): Promise<GuardSearch> {
    const strictest = await bestFor(true);
    if ('guards' in strictest) return strictest;
    const asRoot = await bestFor(false);
    if ('problem' in asRoot) return asRoot;
    return { ...asRoot, notes: [`for an unprivileged user, ${strictest.problem}`, ...asRoot.notes] };
  }

  return { ...(await best()), references, empty };
}
