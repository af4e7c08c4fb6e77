import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceError, TerminatedFailure, WorkflowFailedError, type WorkflowHandle } from '@temporalio/client';
import type { Sandbox } from '../clients/sandbox/sandbox.ts';
import { Fault, messageOf } from '../core/domain/errors.ts';
import { CANCELLED, SHARED_QUEUE } from '../core/domain/scheduling/queues.ts';
import { workerLog } from '../infra/logs.ts';
import { ensureTemporal } from '../infra/services/index.ts';
import { listServingWorkers } from '../prisma/store/workers.ts';
import { startJob, withClient, type Job } from '../workers/control.ts';
import { exitSoon, interrupted } from './interrupt.ts';
import { withProgress, type Progress } from './output/progress.ts';
import { say } from './output/terminal.ts';
import { openEngine } from './preflight.ts';
import type { Session } from './session.ts';

/** Work that is stored and ready to start. */
export interface OpenJob {
  job: Job;
  /** Of the workers that it needs, if it has container work. */
  architecture: string | null;
  /** For messages: what it is called, the command that follows it, and how to go on with it. */
  title: string;
  follow: string;
  goOn: string;
  progress(): Promise<Progress>;
}

export type JobEnding = 'finished' | 'detached' | 'stopped';
type Stop = 'interrupted' | 'cancelled' | 'replaced' | 'down';

/** What all commands that start work share. `open` stores the work, and is called only once every service has answered. */
export async function runJob<T extends OpenJob>(
  session: Session,
  { detach = false, needsDocker }: { detach?: boolean; needsDocker: boolean },
  open: (sandbox: Sandbox | undefined) => Promise<T>,
): Promise<T & { ending: JobEnding }> {
  const { settings, db } = session;
  const temporal = await ensureTemporal(settings, say);
  const sandbox = !detach && needsDocker ? await openEngine(settings) : undefined;
  const opened = await open(sandbox);
  if (detach) {
    await withClient(temporal, (client) => startJob(client, opened.job, true));
    await announce(session, opened);
    return { ...opened, ending: 'detached' };
  }

  const keypress = interrupted();
  const stopping = new AbortController();
  const [{ whileRootBuilds }, { installRuntime }, { withWorkers }] = await Promise.all([
    import('../clients/sandbox/layers.ts'),
    import('../workers/runtime.ts'),
    import('../workers/workers.ts'),
  ]);
  const ending = await withClient(temporal, async (client): Promise<JobEnding> => {
    const { handle, queue } = await startJob(client, opened.job, false);
    const isShared = queue === SHARED_QUEUE;
    let farewell: (() => void) | undefined;

    async function stop(why: Stop): Promise<'stopped'> {
      if (stopping.signal.aborted) return 'stopped';
      stopping.abort();
      farewell = exitSoon(why === 'interrupted' ? 130 : 1, lastWords(why, opened, isShared));
      if (why === 'interrupted' && !isShared) await handle.terminate(why).catch(() => undefined);
      return 'stopped';
    }

    const stopped = keypress.then(stop);
    installRuntime(workerLog(settings));
    const how = await withWorkers({ settings, db, temporal, queue, sandbox, stopping: stopping.signal }, (down) => {
      const ended = endOf(handle, opened.goOn, stopping.signal).then((end) => (end === 'finished' ? end : stop(end)));
      const work = whileRootBuilds(sandbox, Promise.race([ended, stopped, down.then(stop)]));
      return withProgress(() => opened.progress(), work);
    });
    farewell?.();
    return how;
  });
  return { ...opened, ending };
}

async function announce({ db }: Session, { title, follow, architecture }: OpenJob): Promise<void> {
  say(`Started ${title}. Follow it with "${follow}".`);
  const serving = await listServingWorkers(db);
  if (serving.some((worker) => !architecture || worker.architecture === architecture)) return;
  say(
    `No ${serving.length > 0 ? `${architecture ?? ''} ` : ''}worker is running yet. Start one with "taskmill worker".`,
  );
}

function lastWords(why: Stop, { title, goOn }: OpenJob, isShared: boolean): string {
  if (why === 'replaced') return `Another command has taken over ${title}.`;
  const what = { interrupted: 'Stopped.', cancelled: `Cancelled ${title}.`, down: 'The services were stopped.' }[why];
  const next = isShared && why === 'interrupted' ? 'Its other workers go on.' : `Go on with ${goOn}.`;
  return `${what} What was finished is kept. ${next}`;
}

async function endOf(handle: WorkflowHandle, goOn: string, stopping: AbortSignal): Promise<'finished' | Stop> {
  while (!stopping.aborted) {
    try {
      await handle.result();
      return 'finished';
    } catch (error) {
      if (error instanceof WorkflowFailedError && error.cause instanceof TerminatedFailure) {
        return error.cause.message === CANCELLED ? 'cancelled' : 'replaced';
      }
      let root = error;
      while (root instanceof Error && root.cause) root = root.cause;
      // The workflow outlasts an absence of Temporal, and so must the wait for it.
      if (error instanceof ServiceError) await sleep(1000);
      else throw new Fault('internal-error', `The run stopped (${messageOf(root)}). Go on with ${goOn}.`);
    }
  }
  return 'interrupted';
}
