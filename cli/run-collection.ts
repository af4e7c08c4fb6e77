import type { Collection, CollectionSettings } from '../core/domain/collections/collection.ts';
import { totalOf } from '../core/domain/collections/funnel.ts';
import { UsageError } from '../core/domain/errors.ts';
import { isAfter } from '../core/domain/stages.ts';
import { saveArchitecture, saveSettings, usesGitHub } from '../prisma/store/collections.ts';
import { getFunnel, getWaits } from '../prisma/store/funnel.ts';
import { reopenLeases } from '../prisma/store/leases.ts';
import { releaseHolds } from '../prisma/store/reopen.ts';
import { collectionJob } from '../workers/control.ts';
import { chooseArchitecture } from './architecture.ts';
import { printFunnel } from './commands/funnel.ts';
import { drawProgress, progressLine } from './output/funnel.ts';
import type { Progress } from './output/progress.ts';
import { printJson, say } from './output/terminal.ts';
import { checkGitHub, checkModels } from './preflight.ts';
import { runJob } from './run-job.ts';
import type { Session } from './session.ts';

export interface RunOptions {
  detach?: boolean;
  json?: boolean;
}

export interface RunRequest extends RunOptions {
  settings: CollectionSettings;
  needsGitHub: boolean;
  /** The collection as it was, if it is not new. */
  known: Collection | undefined;
  architecture?: string;
  /** Stores what is to be done. It is called only once every service has answered. */
  open(): Promise<Collection>;
  /** Takes the place of the funnel at the end. */
  printResult?(collection: Collection): Promise<void>;
}

/** Returns whether the work ran to its end here. */
export async function runCollection(session: Session, request: RunRequest): Promise<boolean> {
  const { settings, db } = session;
  const { detach, json } = request;
  const { screener, judges } = request.settings.config.models;
  if (request.settings.kind === 'evolution' && (screener ?? judges)) {
    throw new UsageError('A pair has no statement to screen or judge. Leave out models.screener and models.judges.');
  }
  // The workers of a detached run bring their own token and engine.
  if (request.needsGitHub && (!detach || settings.githubToken)) await checkGitHub(settings);
  const needsDocker = isAfter(request.settings.through, 'statement');
  if (!detach && isAfter(request.settings.through, 'harvest')) checkModels(settings, request.settings.config.models);
  const { collection, ending } = await runJob(session, { detach, needsDocker }, async (sandbox) => {
    const asked = request.architecture;
    const architecture = needsDocker || asked ? await chooseArchitecture(db, request.known, { asked, sandbox }) : null;
    const opened = await request.open();
    const { id, name } = opened;
    if (architecture) await saveArchitecture(db, id, architecture);
    await releaseHolds(db, id);
    await reopenLeases(db, id);
    const words = { title: name, follow: `taskmill status ${name} --watch`, goOn: `"taskmill resume ${name}"` };
    return {
      collection: opened,
      job: collectionJob(id),
      architecture,
      ...words,
      progress: () => progressOf(session, id),
    };
  });

  if (ending === 'detached' && json)
    await printJson({ collection: collection.name, stages: await getFunnel(db, collection.id) });
  if (ending !== 'finished') return false;
  await (request.printResult?.(collection) ?? printFunnel(db, collection, json));
  await adviseOnWhatIsLeft(session, collection);
  return true;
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
    known: collection,
    settings: collection.settings,
    needsGitHub: await usesGitHub(session.db, collection),
    async open() {
      await saveSettings(session.db, collection);
      await reopen();
      return collection;
    },
  });
}

async function progressOf({ db }: Session, collectionId: string): Promise<Progress> {
  const stages = await getFunnel(db, collectionId);
  const { waitingUntil, searching } = await getWaits(db, collectionId, new Date());
  const waiting = waitingUntil && `waiting for a rate limit until ${waitingUntil.toLocaleTimeString()}`;
  return {
    line: progressLine(stages),
    picture: drawProgress(stages),
    note: waiting ?? (searching ? 'searching GitHub' : ''),
  };
}

async function adviseOnWhatIsLeft({ db }: Session, { id, name }: Collection): Promise<void> {
  const stages = await getFunnel(db, id);
  const { searchErrors } = await getWaits(db, id, new Date());
  searchErrors.forEach((line) => say(line));
  if (stages.some(({ held }) => 'held-by-through' in held)) {
    say(`To go further: taskmill resume ${name} --through filter`);
  }
  if (stages.some(({ held }) => 'budget-spent' in held)) {
    say(`The budget is spent. Raise agents.maxSpend, and go on with: taskmill resume ${name} --config FILE`);
  }
  if (totalOf(stages, 'errored') > 0 || searchErrors.length > 0) {
    say(
      `Some work errored. See "taskmill list ${name} --outcome errored", and try again with "taskmill resume ${name}".`,
    );
    process.exitCode = 1;
  }
}
