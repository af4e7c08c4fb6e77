import { join } from 'node:path';
import { TerminatedFailure, WorkflowFailedError, type WorkflowHandle } from '@temporalio/client';
import { Fault, messageOf } from '../core/errors.ts';
import { SHARED_QUEUE } from '../core/queues.ts';
import { ensureTemporal } from '../infra/services/index.ts';
import { startJob, withClient, workersOn, type Job } from '../workers/control.ts';
import { installRuntime } from '../workers/runtime.ts';
import { withWorkers } from '../workers/workers.ts';
import { interrupted } from './interrupt.ts';
import { withProgress, type Progress } from './output/progress.ts';
import { say } from './output/terminal.ts';
import { openEngine } from './preflight.ts';
import type { Session } from './session.ts';

/** Work that is stored and ready to start. */
export interface OpenJob {
  job: Job;
  /** For messages: what it is called, the command that follows it, and how to go on with it. */
  title: string;
  follow: string;
  goOn: string;
  progress(): Promise<Progress>;
}

export type JobEnding = 'finished' | 'detached' | 'stopped';

/** What all commands that start work share. `open` stores the work, and is called only once every service has answered. */
export async function runJob<T extends OpenJob>(
  { settings, db }: Session,
  { detach = false, needsDocker }: { detach?: boolean; needsDocker: boolean },
  open: () => Promise<T>,
): Promise<T & { ending: JobEnding }> {
  const temporal = await ensureTemporal(settings, say);
  const engine = !detach && needsDocker ? await openEngine(settings) : undefined;
  const opened = await open();
  const { job, title, follow, goOn } = opened;

  const ending = await withClient(temporal, async (client): Promise<JobEnding> => {
    const { handle, queue } = await startJob(client, job, detach);
    if (detach) {
      const idle = (await workersOn(client, queue)).length === 0;
      say(`Started ${title}. Follow it with "${follow}".`);
      if (idle) say('No worker is running yet. Start one with "taskmill worker".');
      return 'detached';
    }

    installRuntime(join(settings.home, 'logs', 'worker.log'));
    const stopped = interrupted();
    const how = await withWorkers({ settings, db, temporal, queue, engine }, async () => {
      const end = await withProgress(() => opened.progress(), Promise.race([endOf(handle, goOn), stopped]));
      if (end === 'interrupted' && queue !== SHARED_QUEUE) await handle.terminate('interrupted').catch(() => undefined);
      return end;
    });
    if (how === 'finished') return how;
    const next = queue === SHARED_QUEUE ? 'Its other workers go on.' : `Go on with ${goOn}.`;
    say(
      how === 'replaced' ? `Another command has taken over ${title}.` : `Stopped. What was finished is kept. ${next}`,
    );
    process.exitCode = how === 'replaced' ? 1 : 130;
    return 'stopped';
  });
  return { ...opened, ending };
}

async function endOf(handle: WorkflowHandle, goOn: string): Promise<'finished' | 'replaced'> {
  try {
    await handle.result();
    return 'finished';
  } catch (error) {
    if (error instanceof WorkflowFailedError && error.cause instanceof TerminatedFailure) return 'replaced';
    let root = error;
    while (root instanceof Error && root.cause) root = root.cause;
    throw new Fault('internal-error', `The run stopped (${messageOf(root)}). Go on with ${goOn}.`);
  }
}
