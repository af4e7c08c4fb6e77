// Finds the strictest guards under which the reference patch still resolves a task, and an empty patch still does not.
import type { FileResult } from '../../core/grading/contract.ts';
import { gradeOf } from '../../core/grading/grade.ts';
import type { ListedIds } from '../../core/grading/grader-job.ts';
import { describeGuards, type Guards, type GuardTrial } from '../../core/grading/guards.ts';
import { summaryOf } from '../../core/grading/run-summary.ts';
import { abridged } from '../../core/util/text.ts';
import type { ContainerContext } from '../context.ts';
import { runGrader, type Setting } from '../runs/run-grader.ts';

export interface FoundGuards {
  guards: Guards;
  /** Why the stricter guards would not do. */
  notes: string[];
}

export type GuardSearch = FoundGuards | { problem: string };

export function evidenceOfGuards({ guards, notes }: FoundGuards): string[] {
  return [describeGuards(guards), ...notes];
}

/** `deciding` are the files of the fail-to-pass tests, if those can be run alone. */
export async function findGuards(
  ctx: ContainerContext,
  setting: Setting,
  tests: ListedIds,
  deciding?: string[],
): Promise<GuardSearch> {
  const { change, config } = ctx;
  async function run(guards: Guards | GuardTrial, solution?: Buffer, scope = setting.scope) {
    const ran = await runGrader(ctx, { ...setting, scope, tests, guards }, { tests: change.testPatch, solution });
    return { ...ran, ...gradeOf(ran.result, tests) };
  }

  async function attempt(trial: GuardTrial): Promise<GuardSearch> {
    const { outcome, failToPass, passToPass, result, guards } = await run(trial, change.fixPatch);
    if (outcome !== 'resolved' || !guards) {
      const failed = abridged([...failToPass.failed, ...passToPass.failed], 3);
      return { problem: `the reference patch does not pass ${failed || 'its tests'} (${summaryOf(result)})` };
    }
    return (await isResolvedByNothing(guards)) ? { problem: 'an empty patch resolves it' } : { guards, notes: [] };
  }

  /** A test may fail without the fix only for root. One that is seen to fail settles that, so the rest need not run. */
  async function isResolvedByNothing(guards: Guards): Promise<boolean> {
    const few = deciding && (await run(guards, undefined, { level: 'files', only: deciding }));
    const isFailing = (file: FileResult) =>
      file.status === 'unloaded' ||
      file.tests.some(({ id, status }) => status === 'fail' && tests.failToPass.includes(id));
    return !few?.result.files.some(isFailing) && (await run(guards)).outcome === 'resolved';
  }

  async function bestFor(unprivileged: boolean): Promise<GuardSearch> {
    const withAll = await attempt({ unprivileged, tryCanaries: 'all' });
    if ('guards' in withAll) return withAll;
    // One more run tells whether the user or the canaries are the cause. A rare failure is no reason to lose a guard.
    let bare = await attempt({ unprivileged, tryCanaries: 'none' });
    for (let repeat = 2; repeat <= config.tests.repeats && 'problem' in bare; repeat++) {
      bare = await attempt({ unprivileged, tryCanaries: 'none' });
    }
    if ('problem' in bare) return bare;
    const withPlain = await attempt({ unprivileged, tryCanaries: 'plain' });
    return { ...('guards' in withPlain ? withPlain : bare), notes: [`with every canary, ${withAll.problem}`] };
  }

  const strictest = await bestFor(true);
  if ('guards' in strictest) return strictest;
  const asRoot = await bestFor(false);
  if ('problem' in asRoot) return asRoot;
  return { ...asRoot, notes: [`for an unprivileged user, ${strictest.problem}`, ...asRoot.notes] };
}
