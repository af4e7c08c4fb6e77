import { loadContext } from '../../activities/context.ts';
import { patchesOf } from '../../activities/runs/run-state.ts';
import { openTaskContainer } from '../../activities/runs/task-container.ts';
import type { State } from '../../core/domain/vocabulary.ts';
import { testCommandLines } from '../../core/image/recipe.ts';
import { requireBuiltCandidate } from '../../operations/candidates.ts';
import { openContainerServices } from '../../operations/services.ts';
import { getEnvironment } from '../../prisma/store/candidates.ts';
import { interruption } from '../interrupt.ts';
import { say } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

export function run(name: string, id: string, command: string[], { state = 'base' }: { state?: State }): Promise<void> {
  return withCollection(name, async (session, collection) => {
    const { db } = session;
    const candidate = await requireBuiltCandidate(db, collection, id);
    const services = await openContainerServices(session);
    const signal = interruption();
    const ctx = await loadContext(services, candidate.id, signal);
    const container = await openTaskContainer(ctx, patchesOf(ctx, state));
    const { stdin, stdout, stderr } = process;
    const terminal = stdin.isTTY && stdout.isTTY ? stdout : undefined;
    try {
      if (terminal && command.length === 0) {
        say(`${candidate.publicId} in its ${state} state, with no network. Changes are lost when you exit.`);
        testCommandLines((await getEnvironment(db, candidate.id)).recipe).forEach((line) => say(`Tests: ${line}`));
      }
      if (terminal) stdin.setRawMode(true);
      process.exitCode = await container.exec(
        command.length > 0 ? command : ['bash'],
        { stdin, stdout, stderr, terminal },
        signal,
      );
    } finally {
      if (terminal) stdin.setRawMode(false);
      stdin.destroy();
      await container.remove();
    }
  });
}
