import { changesSince, runCommand } from '../../../clients/sandbox/workspace.ts';
import type { Container } from '../../../clients/sandbox/sandbox.ts';
import { clipped } from '../../../core/models/conversation.ts';
import type { ContainerContext } from '../../context.ts';

/** A model's container. */
export interface Shell {
  /** Gives what the model is told. */
  run(command: string): Promise<string>;
  /** All changes since the base commit, or why they cannot be had. */
  diff(): Promise<Buffer | string>;
}

const MAX_OUTPUT_LENGTH = 16_000;

/** The container is opened when it is first used, and removed however the work ends. */
export async function withShell<T>(
  ctx: ContainerContext,
  open: () => Promise<Container>,
  work: (shell: Shell) => Promise<T>,
) {
  const { config, change, signal } = ctx;
  const within = { timeoutSeconds: config.agents.commandTimeoutSeconds, signal };
  const held: { container?: Container } = {};
  const container = async () => (held.container ??= await open());
  try {
    return await work({
      async run(command) {
        const { exitCode, timedOut, output } = await runCommand(await container(), command, within);
        const ending = timedOut ? `stopped after ${within.timeoutSeconds} s` : `exit code ${exitCode}`;
        return `${clipped(output, MAX_OUTPUT_LENGTH)}\n[${ending}]`;
      },
      diff: async () => changesSince(await container(), change.baseCommit, 2 * config.harvest.maxPatchMb, within),
    });
  } finally {
    await held.container?.remove();
  }
}
