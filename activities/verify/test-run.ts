import { STAGE_TABLE, type Rejection } from '../../core/domain/stages.ts';
import { STATES, type State } from '../../core/domain/vocabulary.ts';
import type { RunResult } from '../../core/grading/contract.ts';
import { summaryOf } from '../../core/grading/run-summary.ts';
import { getEnvironment } from '../../prisma/store/candidates.ts';
import { containerStage, type ContainerContext } from '../context.ts';
import type { Setting } from '../runs/run-grader.ts';
import { runState } from '../runs/run-state.ts';
import { provenImage } from '../stages/environment/images.ts';

export async function settingOf(ctx: ContainerContext): Promise<Setting> {
  const environment = await getEnvironment(ctx.db, ctx.candidate.id);
  return { ...environment, image: await provenImage(ctx, environment) };
}

export const runThreeStates = containerStage('test-run', async (ctx) => {
  const setting = await settingOf(ctx);
  const evidence: string[] = [];
  // The fix state's run is stored already. If it was cut short, the others would only use up their time limits too.
  const { result: fix } = await runState(ctx, setting, 'fix');
  for (const state of whyUnusable('fix', fix) ? (['fix'] as const) : STATES) {
    const { result } = await runState(ctx, setting, state);
    evidence.push(`${state} state: ${summaryOf(result)}`);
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
