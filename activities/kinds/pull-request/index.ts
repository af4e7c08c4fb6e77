import { filesToConfirm, isWorthRepeating, judge } from '../../../core/grading/verdict.ts';
import { savePatch, settlePrediction } from '../../../prisma/store/evaluations.ts';
import { gradePatch } from '../../stages/evaluate/run-prediction.ts';
import { solve } from '../../stages/evaluate/solve.ts';
import type { TaskKind } from '../kind.ts';
import { harvestPulls } from './harvest.ts';
import { listPulls } from './list.ts';
import { findNewNames } from './new-names.ts';

/** A merged pull request that closes an issue. An agent gets the issue, and the pull request's tests grade its patch. */
export const pullRequest: TaskKind = {
  list: listPulls,
  harvest: harvestPulls,
  judge,
  isWorthRepeating,
  filesToConfirm,
  findNewNames,

  // A patch that the solver has just written stays pending, and the next step grades it.
  async evaluate(ctx, { id, patch }) {
    if (patch) return settlePrediction(ctx.db, id, await gradePatch(ctx, patch));
    const { solver } = ctx.config.models;
    if (!solver) throw new Error('the evaluation has neither patches nor a solver');
    const written = await solve(ctx, solver, `prediction ${id}`);
    await savePatch(ctx.db, id, written.patch, written.note);
  },
};
