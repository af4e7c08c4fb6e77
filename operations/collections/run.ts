import { isDeepStrictEqual } from 'node:util';
import { gitHubFor } from '../../activities/services.ts';
import type { Collection, CollectionSettings } from '../../core/domain/collections/collection.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { KIND_FACTS } from '../../core/domain/kinds.ts';
import { needsContainer, isAfter } from '../../core/domain/stages.ts';
import { checkMeasurable } from '../../core/domain/strength/measurable.ts';
import { modelsIn } from '../../core/models/config.ts';
import { abridged, plural } from '../../core/util/text.ts';
import { saveArchitecture, usesGitHub } from '../../prisma/store/collections.ts';
import type { Database } from '../../prisma/store/database.ts';
import { getFunnel, getWaits } from '../../prisma/store/funnel.ts';
import { listBeingHarvested } from '../../prisma/store/leases.ts';
import { countMeasurements } from '../../prisma/store/strength.ts';
import { collectionJob } from '../../workers/control.ts';
import { chooseArchitecture } from '../jobs/architecture.ts';
import { runJob, type JobEnding, type JobOptions } from '../jobs/run-job.ts';
import { checkModels } from '../models.ts';
import { progressLine, type Progress } from '../progress.ts';
import type { Session } from '../session.ts';
import { requeue } from './wake.ts';

interface RunRequest extends JobOptions {
  settings: CollectionSettings;
  needsGitHub: boolean;
  /** The collection as it was, if it is not new. */
  known: Collection | undefined;
  architecture?: string;
  isTemporary?: boolean;
  /** Stores what is to be done. It is called only once every service has answered. */
  open(): Promise<Collection>;
}

export interface CollectionRun {
  collection: Collection;
  ending: JobEnding;
}

export async function runCollection(session: Session, request: RunRequest): Promise<CollectionRun> {
  const { settings, db } = session;
  const { detach, monitor, known, architecture: asked } = request;
  const { kind, through, config } = request.settings;
  const { unit, hasStatement } = KIND_FACTS[kind];
  if (!hasStatement && (config.models.screener ?? config.models.writer ?? config.models.judges)) {
    throw new UsageError(
      `A ${unit} has no statement to write, screen or judge. Leave out models.writer, models.screener and models.judges.`,
    );
  }
  if (config.strength.enabled) checkMeasurable(kind);
  // The workers of a detached run bring their own token, keys and engine.
  if (request.needsGitHub && (!detach || settings.githubToken)) await gitHubFor(settings).checkToken();
  if (!detach && isAfter(through, 'harvest')) checkModels(settings, config.models);
  const started = new Date();
  const needsDocker = needsContainer(through);
  const addsGitHub = request.needsGitHub && !(known && (await usesGitHub(db, known)));
  const hadModels = known && isAfter(known.settings.through, 'harvest') ? modelsIn(known.settings.config.models) : [];
  const addsModels = modelsIn(config.models).some((model) => !hadModels.some((had) => isDeepStrictEqual(had, model)));

  return runJob(session, { detach, monitor, needsDocker }, async (sandbox) => {
    const architecture = needsDocker || asked ? await chooseArchitecture(db, known, { asked, sandbox }) : null;
    const collection = await request.open();
    const { id, name } = collection;
    if (architecture) await saveArchitecture(db, id, architecture);
    await requeue(db, id);
    return {
      collection,
      job: collectionJob(id),
      architecture,
      title: name,
      followWith: `taskmill status ${name} --watch`,
      resumeWith: request.isTemporary ? undefined : `"taskmill resume ${name}"`,
      needsOwnWorkers: addsGitHub || addsModels,
      progress: () => progressOf(db, id, started),
    };
  });
}

async function progressOf(db: Database, collectionId: string, started: Date): Promise<Progress> {
  const stages = await getFunnel(db, collectionId);
  const { waitingUntil, searching } = await getWaits(db, collectionId, new Date());
  const waiting = waitingUntil && `waiting for a rate limit until ${waitingUntil.toLocaleTimeString()}`;
  const names = await listBeingHarvested(db, collectionId, started);
  const doing = searching ? 'searching GitHub' : names.length > 0 ? `reading ${abridged(names, 3)}` : '';
  const unmeasured = await countMeasurements(db, collectionId, 'pending');
  const measuring = unmeasured > 0 ? `test strength: ${plural(unmeasured, 'task')} left` : '';
  return { line: progressLine(stages), stages, note: waiting ?? (doing || measuring) };
}
