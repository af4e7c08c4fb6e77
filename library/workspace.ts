import type { ContainerContext } from '../activities/context.ts';
import { openTaskContainer } from '../activities/runs/task-container.ts';
import { gradePatch } from '../activities/stages/evaluate/run-prediction.ts';
import { changesSince, runCommand } from '../clients/sandbox/workspace.ts';
import type { Grade, Workspace } from './types.ts';

const MAX_DIFF_MB = 100;

export async function grade(ctx: ContainerContext, patch: string | Uint8Array): Promise<Grade> {
  const { grade: result, log } = await gradePatch(ctx, Buffer.from(patch));
  return { ...result, log };
}

export async function openWorkspace(ctx: ContainerContext): Promise<Workspace> {
  const container = await openTaskContainer(ctx, {});

  async function diff(): Promise<Buffer> {
    const changes = await changesSince(container, ctx.change.baseCommit, MAX_DIFF_MB, ctx.config.tests);
    if ('problem' in changes) throw new Error(changes.problem);
    return changes;
  }

  return {
    async run(command, { input, timeoutSeconds = ctx.config.tests.timeoutSeconds } = {}) {
      if (!(timeoutSeconds > 0 && timeoutSeconds <= 86_400))
        throw new RangeError('timeoutSeconds must be above 0, and at most 86400.');
      return runCommand(container, command, { timeoutSeconds }, input === undefined ? input : Buffer.from(input));
    },
    diff,
    grade: async () => grade(ctx, await diff()),
    stop: () => container.remove(),
  };
}
