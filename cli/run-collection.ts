import { join } from 'node:path';
import { TerminatedFailure, WorkflowFailedError, type WorkflowHandle } from '@temporalio/client';
import type { Collection, CollectionSettings } from '../core/collection.ts';
import { Fault, messageOf } from '../core/errors.ts';
import { totalOf } from '../core/funnel.ts';
import { SHARED_QUEUE } from '../core/queues.ts';
import { isAfter } from '../core/vocabulary.ts';
import { ensureTemporal } from '../infra/services/index.ts';
import { saveSettings, usesGitHub } from '../prisma/store/collections.ts';
import { getActivity, getFunnel } from '../prisma/store/funnel.ts';
import { releaseHolds } from '../prisma/store/reopen.ts';
import { startCollection, withClient, workersOn } from '../workers/control.ts';
import { installRuntime } from '../workers/runtime.ts';
import { withWorkers } from '../workers/workers.ts';
import { printFunnel } from './commands/funnel.ts';
import { interrupted } from './interrupt.ts';
import { withProgress } from './output/progress.ts';
import { printJson, say } from './output/terminal.ts';
import { checkGitHub, openEngine } from './preflight.ts';
import type { Session } from './session.ts';

export interface RunOptions {
  detach?: boolean;
  json?: boolean;
}

export interface RunRequest extends RunOptions {
  settings: CollectionSettings;
  needsGitHub: boolean;
  /** Stores what is to be done. It is called only once every service has answered. */
  open(): Promise<Collection>;
  /** Takes the place of the funnel at the end. */
  printResult?(collection: Collection): Promise<void>;
}

/** What all commands that start work share. Returns whether the work ran to its end here. */
export async function runCollection(session: Session, request: RunRequest): Promise<boolean> {
  const { settings, db } = session;
  const { detach = false, json } = request;
  // The workers of a detached run bring their own token and engine.
  if (request.needsGitHub && (!detach || settings.githubToken)) await checkGitHub(settings);
  const temporal = await ensureTemporal(settings, say);
  const engine = !detach && isAfter(request.settings.through, 'harvest') ? await openEngine(settings) : undefined;

  const collection = await request.open();
  const { id, name } = collection;
  await releaseHolds(db, id);

  return withClient(temporal, async (client) => {
    const { handle, queue } = await startCollection(client, id, detach);
    if (detach) {
      const idle = (await workersOn(client, queue)).length === 0;
      say(`Started ${name}. Follow it with "taskmill status ${name} --watch".`);
      if (idle) say('No worker is running yet. Start one with "taskmill worker".');
      if (json) await printJson({ collection: name, stages: await getFunnel(db, id) });
      return false;
    }

    installRuntime(join(settings.home, 'logs', 'worker.log'));
    const stopped = interrupted();
    const ending = await withWorkers({ settings, db, temporal, queue, engine }, async () => {
      const how = await withProgress(db, id, Promise.race([endOf(handle, name), stopped]));
      if (how === 'interrupted' && queue !== SHARED_QUEUE) await handle.terminate('interrupted').catch(() => undefined);
      return how;
    });
    if (ending === 'finished') {
      await (request.printResult?.(collection) ?? printFunnel(db, collection, json));
      await adviseOnWhatIsLeft(session, collection);
      return true;
    }
    const how = queue === SHARED_QUEUE ? 'Its other workers go on.' : `Go on with "taskmill resume ${name}".`;
    say(
      ending === 'replaced' ? `Another command has taken over ${name}.` : `Stopped. What was finished is kept. ${how}`,
    );
    process.exitCode = ending === 'replaced' ? 1 : 130;
    return false;
  });
}

/** Runs a stored collection again, under settings that may have changed, after `reopen` has made work pending. */
export async function continueCollection(
  session: Session,
  collection: Collection,
  options: RunOptions,
  reopen: () => Promise<void>,
): Promise<void> {
  await runCollection(session, {
    ...options,
    settings: collection.settings,
    needsGitHub: await usesGitHub(session.db, collection),
    async open() {
      await saveSettings(session.db, collection);
      await reopen();
      return collection;
    },
  });
}

async function endOf(handle: WorkflowHandle, name: string): Promise<'finished' | 'replaced'> {
  try {
    await handle.result();
    return 'finished';
  } catch (error) {
    if (error instanceof WorkflowFailedError && error.cause instanceof TerminatedFailure) return 'replaced';
    let root = error;
    while (root instanceof Error && root.cause) root = root.cause;
    throw new Fault('internal-error', `The run stopped (${messageOf(root)}). Go on with "taskmill resume ${name}".`);
  }
}

async function adviseOnWhatIsLeft({ db }: Session, { id, name }: Collection): Promise<void> {
  const stages = await getFunnel(db, id);
  const { searchErrors } = await getActivity(db, id, new Date());
  searchErrors.forEach((line) => say(line));
  if (stages.some(({ held }) => 'held-by-through' in held)) {
    say(`To go further: taskmill resume ${name} --through filter`);
  }
  if (totalOf(stages, 'errored') > 0 || searchErrors.length > 0) {
    say(
      `Some work errored. See "taskmill list ${name} --outcome errored", and try again with "taskmill resume ${name}".`,
    );
    process.exitCode = 1;
  }
}
