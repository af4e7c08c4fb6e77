import { changesSince, runCommand, type Changes } from '../../../clients/sandbox/workspace.ts';
import type { Container } from '../../../clients/sandbox/sandbox.ts';
import { clipped } from '../../../core/models/conversation.ts';
import type { ContainerContext } from '../../context.ts';

/** A model's container. */
export interface Shell {
  /** Returns the output and the exit code, as the model is shown them. */
  run(command: string): Promise<string>;
  /** All changes since the base commit. */
  diff(): Promise<Changes>;
}

const MAX_OUTPUT_LENGTH = 16_000;

/** The container is opened when it is first used, and removed however the work ends. */
export async function withShell<T>(
  ctx: ContainerContext,
  open: () => Promise<Container>,
  work: (shell: Shell) => Promise<T>,
) {
  const { config, change, signal } = ctx;
  const limits = { timeoutSeconds: config.agents.commandTimeoutSeconds, signal };
  const held: { container?: Container } = {};
  const container = async () => (held.container ??= await open());
  try {
    return await work({
      async run(command) {
        const { exitCode, timedOut, output } = await runCommand(await container(), command, limits);
        const ending = timedOut ? `stopped after ${limits.timeoutSeconds} s` : `exit code ${exitCode}`;
        return `${clipped(output, MAX_OUTPUT_LENGTH)}\n[${ending}]`;
      },
      diff: async () => changesSince(await container(), change.baseCommit, 2 * config.harvest.maxPatchMb, limits),
    });
  } finally {
    await held.container?.remove();
  }
}
