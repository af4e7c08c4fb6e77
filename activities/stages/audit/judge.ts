import type { ListedIds } from '../../../core/grading/grader-job.ts';
import type { Model } from '../../../core/models/config.ts';
import { judgingBrief, whyUnfounded, type Judgement, type Opinion, type Trial } from '../../../core/models/judging.ts';
import type { ContainerContext } from '../../context.ts';
import { patchesOf } from '../../runs/run-state.ts';
import { openTaskContainer } from '../../runs/task-container.ts';
import { converse, type Problem } from '../agent/agent.ts';
import { withShell, type Shell } from '../agent/shell.ts';
import { gradePatch } from '../evaluate/run-prediction.ts';

interface Case {
  trial: Trial;
  listed: ListedIds;
}

/** Each judge has a container of its own, and is shown neither the other judges' verdicts nor earlier rounds. */
export async function askJudge(
  task: ContainerContext,
  model: Model,
  occasion: string,
  { trial, listed }: Case,
): Promise<Opinion> {
  const outcome = await withShell(
    task,
    () => openTaskContainer(task, patchesOf(task, 'test')),
    (shell) =>
      converse(task, {
        role: 'judge',
        model,
        occasion,
        shell,
        brief: judgingBrief(task.change, trial),
        async check(judgement): Promise<{ result: Judgement } | Problem> {
          const problem =
            whyUnfounded(judgement, task.change, trial) ?? (await whyNotShown(task, shell, judgement, listed));
          return problem ? { problem } : { result: judgement };
        },
      }),
  );
  if ('result' in outcome) return { model: model.model, judgement: outcome.result };
  return { model: model.model, judgement: null, silence: `${outcome.silence}: ${outcome.detail}` };
}

async function whyNotShown(task: ContainerContext, shell: Shell, { demonstration }: Judgement, listed: ListedIds) {
  if (demonstration === 'none') return undefined;
  const patch = await shell.diff();
  if ('problem' in patch) return patch.problem;
  if (patch.equals(task.change.testPatch)) return 'Your container has no fix to demonstrate.';
  const { grade } = await gradePatch(task, patch, listed);
  const isShown = grade.outcome === (demonstration === 'wrong_fix_passes' ? 'resolved' : 'unresolved');
  return isShown ? undefined : `The fix in your container was run, and is ${grade.outcome}.`;
}
