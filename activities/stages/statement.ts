import { isAfter } from '../../core/domain/stages.ts';
import { isComposed } from '../../core/domain/tasks/composed/statement.ts';
import type { Model } from '../../core/models/config.ts';
import { QUALITY_CODES, screeningBrief, withoutHints } from '../../core/models/screening.ts';
import { plural } from '../../core/util/text.ts';
import { settleCandidate, type StageResult } from '../../prisma/store/candidates.ts';
import { loadContext, type CandidateContext } from '../context.ts';
import type { Services } from '../services.ts';
import { converse } from './agent/agent.ts';

/** Returns whether the candidate goes on to be built. */
export async function screenStatement(services: Services, candidateId: number, signal: AbortSignal): Promise<boolean> {
  const ctx = await loadContext(services, candidateId, signal);
  const { candidate, repository } = ctx;
  if (candidate.outcome !== 'pending') return false;
  if (candidate.stage === 'statement') {
    const result = await decide(ctx);
    await settleCandidate(services.db, candidate, result);
    services.observe({ ...result, stage: 'statement', id: candidate.publicId });
    if (result.outcome !== 'passed') return false;
  }
  return isAfter(repository.settings.through, 'statement');
}

async function decide(ctx: CandidateContext): Promise<StageResult> {
  const model = ctx.config.models.screener;
  if (!model) return { outcome: 'passed', evidence: ['the collection no longer has a screener'] };
  if (!isComposed(ctx.change)) return screen(ctx, model);
  return { outcome: 'passed', evidence: ['it has no issue, so its statement is screened once its tests have run'] };
}

export async function screen(ctx: CandidateContext, model: Model): Promise<StageResult> {
  const { change, candidate } = ctx;
  const outcome = await converse(ctx, {
    role: 'screener',
    model,
    occasion: `attempt ${candidate.attempt}`,
    brief: screeningBrief(change),
    check(label) {
      const shown = withoutHints(change.statement, label.verdict === 'unusable' ? [] : label.hints);
      return Promise.resolve('problem' in shown ? shown : { result: { label, ...shown } });
    },
  });
  if ('silence' in outcome) {
    return { outcome: 'rejected', reason: outcome.silence, evidence: [`${model.model}: ${outcome.detail}`] };
  }

  const { label, statement } = outcome.result;
  const screening = { model: model.model, label, original: change.statement, statement };
  const evidence = [
    `model-labelled ${label.verdict} by ${model.model}: ${label.reasoning}`,
    ...label.codes.map((code) => `${code}: ${QUALITY_CODES[code]}`),
  ];
  if (label.verdict === 'unusable') return { outcome: 'rejected', reason: 'unusable-statement', evidence, screening };
  return { outcome: 'passed', evidence: [...evidence, `${plural(label.hints.length, 'hint')} hidden`], screening };
}
