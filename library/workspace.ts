import { changesSince, runCommand } from '../clients/sandbox/workspace.ts';
import { gradePatch } from '../activities/stages/evaluate/grade.ts';
import { openTaskSandbox } from '../activities/runs/task-container.ts';
import type { Workbench } from '../activities/context.ts';
import type { Grade, Workspace } from './types.ts';

const MAX_DIFF_MB = 100;

export async function grade(bench: Workbench, patch: string | Uint8Array): Promise<Grade> {
  const { grade: result, log } = await gradePatch(bench, Buffer.from(patch));
  return { ...result, log };
}

export async function openWorkspace(bench: Workbench): Promise<Workspace> {
  const sandbox = await openTaskSandbox(bench, {});

  async function diff(): Promise<Buffer> {
    const changes = await changesSince(sandbox, bench.change.baseCommit, MAX_DIFF_MB, bench.config.tests);
    if (typeof changes === 'string') throw new Error(changes);
    return changes;
  }

  return {
    async run(command, { input, timeoutSeconds = bench.config.tests.timeoutSeconds } = {}) {
      if (!(timeoutSeconds > 0 && timeoutSeconds <= 86_400))
        throw new RangeError('timeoutSeconds must be above 0, and at most 86400.');
      return runCommand(sandbox, command, { timeoutSeconds }, input === undefined ? input : Buffer.from(input));
    },
    diff,
    grade: async () => grade(bench, await diff()),
    stop: () => sandbox.remove(),
  };
}
