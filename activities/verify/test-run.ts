import { isDeepStrictEqual } from 'node:util';
import { KIND_FACTS } from '../../core/domain/kinds.ts';
import { STAGE_TABLE, type Rejection } from '../../core/domain/stages.ts';
import { STATES, type State } from '../../core/domain/vocabulary.ts';
import { mayNarrowBase } from '../../core/grading/base-state.ts';
import type { RunResult } from '../../core/grading/contract.ts';
import { summaryOf } from '../../core/grading/run-summary.ts';
import type { Run } from '../../prisma/store/attempts.ts';
import { getEnvironment } from '../../prisma/store/candidates.ts';
import { containerStage, type ContainerContext } from '../context.ts';
import type { Setting } from '../runs/run-grader.ts';
import { runState } from '../runs/run-state.ts';
import { provenImage } from '../stages/environment/images.ts';

export async function settingOf(ctx: ContainerContext): Promise<Setting> {
  const environment = await getEnvironment(ctx.db, ctx.candidate.id);
  return { ...environment, image: await provenImage(ctx, environment) };
}

/** A state's first run. The base state runs only the touched files, where the other two show that to be enough. */
export async function firstRun(ctx: ContainerContext, setting: Setting, state: State): Promise<Run> {
  const { testFiles } = ctx.change;
  if (state !== 'base' || !KIND_FACTS[ctx.repository.settings.kind].hasOwnTests) return runState(ctx, setting, state);
  const test = await runState(ctx, setting, 'test');
  const fix = await runState(ctx, setting, 'fix');
  return mayNarrowBase({ test: test.result, fix: fix.result }, testFiles)
    ? runState(ctx, { ...setting, scope: { level: 'files', only: testFiles } }, state, { untouchedFrom: test })
    : runState(ctx, setting, state);
}

export const runThreeStates = containerStage('test-run', async (ctx) => {
  const setting = await settingOf(ctx);
  const evidence: string[] = [];
  // The fix state's run is stored already. If it was cut short, the others would only use up their time limits too.
  for (const state of STATES.toReversed()) {
    const { result, scope } = await firstRun(ctx, setting, state);
    const note = isDeepStrictEqual(scope.only, setting.scope.only) ? '' : ' (untouched files as in the test state)';
    evidence.unshift(`${state} state: ${summaryOf(result)}${note}`);
    const reason = whyUnusable(state, result);
    if (reason) {
      return {
        outcome: 'rejected',
        reason,
        evidence: [`in the ${state} state, ${STAGE_TABLE['test-run'].rejections[reason]}`, ...evidence],
      };
    }
  }
  return { outcome: 'passed', evidence };
});

export function whyUnusable(state: State, { ending, buildFailed }: RunResult): Rejection<'test-run'> | undefined {
  if (ending === 'completed' || ending === 'crashed') return undefined;
  if (ending === 'not-applied') return 'patch-not-applied';
  // Only a run with a moved clock gets here like that. Any other is thrown as a fault.
  if (ending === 'service-failed') return 'no-report';
  if (ending !== 'no-report') return ending;
  // No report is expected if the base has no tests, or the new tests do not compile.
  return state === 'base' || (state === 'test' && buildFailed) ? undefined : 'no-report';
}
