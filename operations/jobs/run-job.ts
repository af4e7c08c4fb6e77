import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceError, TerminatedFailure, WorkflowFailedError, type WorkflowHandle } from '@temporalio/client';
import type { Sandbox } from '../../clients/sandbox/sandbox.ts';
import { openSandbox } from '../../clients/sandboxes.ts';
import { Fault, messageOf } from '../../core/domain/errors.ts';
import { CANCELLED, SHARED_QUEUE } from '../../core/domain/scheduling/queues.ts';
import { workerLog } from '../../infra/logs.ts';
import { ensureTemporal } from '../../infra/services/index.ts';
import { listServingWorkers } from '../../prisma/store/workers.ts';
import { startJob, withClient, type Job } from '../../workers/control.ts';
import type { Progress, ShowProgress } from '../progress.ts';
import type { Session } from '../session.ts';

/** Work that is stored and ready to start. */
export interface OpenJob {
  job: Job;
  /** The architecture of the workers that it needs, if it has container work. */
  architecture: string | null;
  /** What messages call it. */
  title: string;
  /** The command that shows how it is doing. */
  followWith: string;
  /** How to continue it after a stop, in words that follow "Go on with". */
  resumeWith: string;
  progress(): Promise<Progress>;
}

export type JobEnding = 'finished' | 'detached' | 'stopped';
export type StopReason = 'interrupted' | 'cancelled' | 'replaced' | 'down';

/** How a caller watches and stops a job whose workers run in the caller's own process. */
export interface JobMonitor {
  /** Resolves when the user asks to stop. It is called once the work is stored. */
  interrupted(): Promise<'interrupted'>;
  showProgress: ShowProgress;
  /** The job is ending early. Returns a function that is called once its workers have shut down. */
  onStop(reason: StopReason, message: string): () => void;
}

export interface JobOptions {
  /** Leaves the work to `taskmill worker` processes, and returns at once. */
  detach?: boolean;
  monitor: JobMonitor;
}

/**
 * Starts a workflow and, unless it is detached, runs workers for it until it ends. `open` stores the work. It is called
 * only once every service has answered, so that a service that is down gives one error and not a fault for each candidate.
 */
export async function runJob<T extends OpenJob>(
  session: Session,
  { detach = false, monitor, needsDocker }: JobOptions & { needsDocker: boolean },
  open: (sandbox: Sandbox | undefined) => Promise<T>,
): Promise<T & { ending: JobEnding }> {
  const { settings, db, log } = session;
  const temporal = await ensureTemporal(settings, log);
  const sandbox = !detach && needsDocker ? await openSandbox(settings, log) : undefined;
  const opened = await open(sandbox);
  if (detach) {
    await withClient(temporal, (client) => startJob(client, opened.job, true));
    await announce(session, opened);
    return { ...opened, ending: 'detached' };
  }

  const interrupted = monitor.interrupted();
  const stopping = new AbortController();
  // The worker is slow to load, and a detached run does without it.
  const [{ whileRootBuilds }, { installRuntime }, { withWorkers }] = await Promise.all([
    import('../../clients/sandbox/layers.ts'),
    import('../../workers/runtime.ts'),
    import('../../workers/workers.ts'),
  ]);
  const ending = await withClient(temporal, async (client): Promise<JobEnding> => {
    const { handle, queue } = await startJob(client, opened.job, false);
    const isShared = queue === SHARED_QUEUE;
    let afterShutdown: (() => void) | undefined;

    async function stop(reason: StopReason): Promise<'stopped'> {
      if (stopping.signal.aborted) return 'stopped';
      stopping.abort();
      afterShutdown = monitor.onStop(reason, stopMessage(reason, opened, isShared));
      if (reason === 'interrupted' && !isShared) await handle.terminate(reason).catch(() => undefined);
      return 'stopped';
    }

    const stopped = interrupted.then(stop);
    installRuntime(workerLog(settings));
    const result = await withWorkers({ settings, db, temporal, queue, sandbox, stopping: stopping.signal }, (down) => {
      const ended = endOf(handle, opened.resumeWith, stopping.signal).then((end) =>
        end === 'finished' ? end : stop(end),
      );
      const work = whileRootBuilds(sandbox, Promise.race([ended, stopped, down.then(stop)]));
      return monitor.showProgress(() => opened.progress(), work);
    });
    afterShutdown?.();
    return result;
  });
  return { ...opened, ending };
}

async function announce({ db, log }: Session, { title, followWith, architecture }: OpenJob): Promise<void> {
  log(`Started ${title}. Follow it with "${followWith}".`);
  const serving = await listServingWorkers(db);
  if (serving.some((worker) => !architecture || worker.architecture === architecture)) return;
  log(
    `No ${serving.length > 0 ? `${architecture ?? ''} ` : ''}worker is running yet. Start one with "taskmill worker".`,
  );
}

function stopMessage(reason: StopReason, { title, resumeWith }: OpenJob, isShared: boolean): string {
  if (reason === 'replaced') return `Another command has taken over ${title}.`;
  const what = { interrupted: 'Stopped.', cancelled: `Cancelled ${title}.`, down: 'The services were stopped.' }[
    reason
  ];
  const next = isShared && reason === 'interrupted' ? 'Its other workers go on.' : `Go on with ${resumeWith}.`;
  return `${what} What was finished is kept. ${next}`;
}

async function endOf(
  handle: WorkflowHandle,
  resumeWith: string,
  stopping: AbortSignal,
): Promise<'finished' | StopReason> {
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
      // The workflow survives a Temporal outage, so keep waiting for it.
      if (error instanceof ServiceError) await sleep(1000);
      else throw new Fault('internal-error', `The run stopped (${messageOf(root)}). Go on with ${resumeWith}.`);
    }
  }
  return 'interrupted';
}
