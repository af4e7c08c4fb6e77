// Finishes the statement of a task that has no issue. That needs its failures, so it comes after the verdict.
import type { Change } from '../../core/domain/changes/change.ts';
import { withoutLeaks } from '../../core/domain/tasks/composed/leaks.ts';
import {
  problemOf,
  whyTooThin,
  withObservations,
  type Observations,
} from '../../core/domain/tasks/composed/statement.ts';
import { statementOf } from '../../core/domain/tasks/statement.ts';
import type { Model } from '../../core/models/config.ts';
import { writingBrief, type WrittenIssue } from '../../core/models/writing.ts';
import { oneLine, without } from '../../core/util/text.ts';
import type { StageResult } from '../../prisma/store/candidates.ts';
import type { ContainerContext } from '../context.ts';
import { converse } from '../stages/agent/agent.ts';
import { screen } from '../stages/statement.ts';

export async function composeStatement(ctx: ContainerContext, observations: Observations): Promise<StageResult> {
  // What the user has written stands.
  if (ctx.change.uneditedStatement) return { outcome: 'passed', evidence: [] };
  const { change, notes } = await withStatement(ctx, observations);
  const why = whyTooThin(change, problemOf(change.statement), observations);
  if (why) return { outcome: 'rejected', reason: 'statement-too-thin', evidence: [why, ...notes], change };

  const { screener } = ctx.config.models;
  if (!screener) return { outcome: 'passed', evidence: notes, change };
  const screened = await screen({ ...ctx, change }, screener);
  return { ...screened, evidence: [...screened.evidence, ...notes], change };
}

/** A retry keeps a finished statement, as people may have reviewed it, unless a writer can now do better. */
async function withStatement(
  ctx: ContainerContext,
  observations: Observations,
): Promise<{ change: Change; notes: string[] }> {
  const { change, candidate, repository, config } = ctx;
  if (change.statementSource === 'writer') return { change, notes: [] };
  const { writer } = config.models;
  const written = writer && (await askWriter(ctx, writer, observations));
  if (written && 'result' in written) {
    const notes = [`its statement is model-written, by ${writer.model}`];
    return { change: { ...change, statement: written.result, statementSource: 'writer' }, notes };
  }
  const statement = withObservations(change, { repo: repository.name, pull: candidate.pull }, observations);
  return {
    change: { ...change, statement },
    notes: written ? [`${writer.model} wrote no statement, as ${written.detail}`] : [],
  };
}

function askWriter(ctx: ContainerContext, model: Model, observations: Observations) {
  const { change, candidate, repository } = ctx;
  const description = change.originalStatement ?? problemOf(change.statement);
  return converse<WrittenIssue, string>(ctx, {
    role: 'writer',
    model,
    occasion: `attempt ${candidate.attempt}`,
    brief: writingBrief(change, description, observations),
    check(issue) {
      const statement = statementOf([issue]);
      const kept = withoutLeaks(statement, change, { repo: repository.name, pull: candidate.pull });
      const [leak] = without(statement.split('\n'), kept.split('\n')).filter((line) => line.trim());
      const thin = whyTooThin(change, statement, { tests: [], messages: [] }) && 'It says too little to act on.';
      const problem = leak ? `This gives the fix away: ${oneLine(leak, 200)}` : thin;
      return Promise.resolve(problem ? { problem } : { result: statement });
    },
  });
}
