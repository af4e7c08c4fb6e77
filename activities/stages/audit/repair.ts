import { changedPaths, whyPatchesDiffer } from '../../../clients/git/diff.ts';
import { applyToTree, commitPatches } from '../../../clients/git/patched.ts';
import type { Changes } from '../../../clients/sandbox/workspace.ts';
import { AUDIT_REJECTIONS, type AuditRejection } from '../../../core/domain/vocabulary.ts';
import type { Model } from '../../../core/models/config.ts';
import {
  objectionTo,
  repairingBrief,
  revised,
  targetsOf,
  whyInvalid,
  type RepairedTests,
  type Objection,
} from '../../../core/models/repairing.ts';
import { abridged, without } from '../../../core/util/text.ts';
import { getRunResult } from '../../../prisma/store/attempts.ts';
import type { Revision } from '../../../prisma/store/audits.ts';
import type { RunVerdict } from '../../../prisma/store/candidates.ts';
import { getTask } from '../../../prisma/store/tasks.ts';
import type { ContainerContext } from '../../context.ts';
import { patchesOf } from '../../runs/run-state.ts';
import { openTaskContainer } from '../../runs/task-container.ts';
import { validate } from '../../verify/filter.ts';
import { converse } from '../agent/agent.ts';
import { withShell } from '../agent/shell.ts';
import { makePatches } from '../harvest/patches.ts';

type VerifiedRepair = RepairedTests & { verdict: RunVerdict };
interface Failed {
  reason: AuditRejection;
  problem: string;
}

/** `ctx` has the task as it was accepted. Gives a revision that has passed its own three-state run, or why none did. */
export async function askRepairer(
  ctx: ContainerContext,
  model: Model,
  occasion: string,
  earlier: readonly Revision[],
  latest: Revision,
): Promise<(VerifiedRepair | Failed) & { refusals: string[] }> {
  const task = { ...ctx, change: revised(ctx.change, latest) };
  const refusals: string[] = [];

  async function examine(diff: Changes, addendum: string | null): Promise<VerifiedRepair | Objection> {
    const tests = 'problem' in diff ? invalid(diff.problem) : await testsIn(task, diff);
    if ('reason' in tests) return tests;
    const repair = { ...tests, addendum: addendum || latest.addendum };
    const objection = objectionTo(repair, ctx.change, [...earlier, latest], targetsOf(latest.opinions));
    return objection ?? runRevision(ctx, repair, latest.number + 1);
  }

  const outcome = await withShell(
    task,
    () => openTaskContainer(task, patchesOf(task, 'fix')),
    (shell) =>
      converse(task, {
        role: 'repairer',
        model,
        occasion,
        shell,
        brief: repairingBrief(task.change, latest.opinions),
        async check({
          addendum,
          gives_up: givesUp,
          summary,
        }): Promise<{ result: VerifiedRepair | Failed } | Objection> {
          if (givesUp)
            return { result: { reason: 'repair-agent-failed', problem: `${model.model} gave up: ${summary}` } };
          const examined = await examine(await shell.diff(), addendum);
          if (!('reason' in examined)) return { result: examined };
          refusals.push(`${examined.reason}: ${examined.problem}`);
          return examined;
        },
      }),
  );
  if ('result' in outcome) return { ...outcome.result, refusals };
  const last = outcome.silence === 'refused-answer' ? outcome.refusals.at(-1) : undefined;
  if (last) return { reason: last.reason, problem: `${AUDIT_REJECTIONS[last.reason]}: ${last.problem}`, refusals };
  const reason = outcome.silence === 'unreadable-answer' ? 'repair-extraction-failed' : 'repair-agent-failed';
  return { reason, problem: outcome.detail, refusals };
}

function invalid(problem: string): Objection {
  return { reason: 'invalid-repair', problem };
}

/** The test patch that, with the frozen fix, gives the repairer's tree. */
async function testsIn(task: ContainerContext, diff: Buffer): Promise<Omit<RepairedTests, 'addendum'> | Objection> {
  const { baseCommit, testPatch, fixPatch, testFiles, fixFiles } = task.change;
  const git = await task.git();
  const before = await applyToTree(git, baseCommit, [testPatch, fixPatch]);
  const after = await commitPatches(git, baseCommit, [diff], task.candidate.pull.createdAt);
  if ('why' in before) throw new Error(`the task's own patches do not apply: ${before.why}`);
  if ('why' in after) return invalid(`Your changes do not apply: ${after.why}`);
  const touched = await changedPaths(git, before.tree, after.commit);
  if (touched.length === 0) return { testPatch, testFiles };

  const span = { baseCommit, resultCommit: after.commit, method: 'imported' } as const;
  const split = await makePatches(git, span, task.config.harvest, without(testFiles, fixFiles));
  if ('reason' in split) return invalid(`With your changes, ${split.why}.`);
  if (!(await whyPatchesDiffer(git, baseCommit, after.commit, [split.testPatch, fixPatch])))
    return { testPatch: split.testPatch, testFiles: split.testFiles };
  const others = without(touched, without(split.testFiles, fixFiles));
  return invalid(`The reference patch is frozen, and only tests may change. Undo your changes to ${abridged(others)}.`);
}

async function runRevision(
  ctx: ContainerContext,
  repair: RepairedTests,
  revision: number,
): Promise<VerifiedRepair | Objection> {
  const { db, candidate, change } = ctx;
  const reason = 'invalid-validity-evidence';
  const { verdict } = await validate({ ...ctx, change: revised(change, repair), revision });
  if (!verdict) return { reason, problem: 'With your tests a run reported nothing, or passed a limit.' };
  const { signal, results } = await getTask(db, candidate.id);
  const after = { ...verdict, fix: await getRunResult(db, verdict.runKeys.fix) };
  const problem = whyInvalid(after, { signal, fix: results.fix });
  return problem ? { reason, problem } : { ...repair, verdict };
}
