import type { StageResult } from '../../../prisma/store/candidates.ts';
import { recordHost } from '../../../prisma/store/workers.ts';
import { containerStage, loadContext, type ContainerContext } from '../../context.ts';
import { kindOf } from '../../kinds/index.ts';
import { withLiveLog } from '../../live-log.ts';
import type { ContainerServices } from '../../services.ts';
import { findEnvironment } from './environment.ts';

function decide(ctx: ContainerContext): Promise<StageResult> {
  return kindOf(ctx.repository).findEnvironment?.(ctx) ?? findEnvironment(ctx);
}

export const prepareEnvironment = containerStage('environment', decide);

/** Stores the search's builds and runs but not its result, as an interrupted stage does. The stage later repeats none. */
export async function buildEarly(services: ContainerServices, candidateId: number, signal: AbortSignal): Promise<void> {
  const ctx = await loadContext(services, candidateId, signal);
  if (ctx.candidate.outcome !== 'pending' || ctx.candidate.stage !== 'environment') return;
  await recordHost(ctx.db, candidateId, ctx.sandbox.host);
  await withLiveLog(ctx.db, candidateId, (live) => decide({ ...ctx, live }));
}
