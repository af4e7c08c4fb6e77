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
  const { change, candidate, repository, config } = ctx;
  // What a person or a model has written stays through a retry.
  if (change.uneditedStatement ?? change.statementSource === 'writer') return { outcome: 'passed', evidence: [] };

  const { writer, screener } = config.models;
  const written = writer && (await askWriter(ctx, writer, observations));
  const notes = written && 'detail' in written ? [`${writer.model} wrote no statement, as ${written.detail}`] : [];
  let composed: Change;
  if (written && 'result' in written) {
    composed = { ...change, statement: written.result, statementSource: 'writer' };
    notes.push(`its statement is model-written, by ${writer.model}`);
  } else {
    const why = whyTooThin(change, problemOf(change.statement), observations);
    const origin = { repo: repository.name, pull: candidate.pull };
    composed = { ...change, statement: withObservations(change, origin, observations) };
    if (why) return { outcome: 'rejected', reason: 'statement-too-thin', evidence: [why, ...notes], change: composed };
  }
  if (!screener) return { outcome: 'passed', evidence: notes, change: composed };
  const screened = await screen({ ...ctx, change: composed }, screener);
  return { ...screened, evidence: [...screened.evidence, ...notes], change: composed };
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
