// What the workflows ask between stages: which work is next, how much at once, and on which host.
import type { Collection } from '../../core/domain/collections/collection.ts';
import {
  isWorthWaitingFor,
  preferredHost,
  readyHosts,
  totalSlots,
  type Hosts,
} from '../../core/domain/scheduling/fleet.ts';
import { containerQueue } from '../../core/domain/scheduling/queues.ts';
import { isAfter, LAST_STAGE } from '../../core/domain/stages.ts';
import { hasPendingAudits, nextAudits } from '../../prisma/store/audit-queue.ts';
import { readBacklog } from '../../prisma/store/backlog.ts';
import { getCandidate } from '../../prisma/store/candidates.ts';
import { getCollection } from '../../prisma/store/collections.ts';
import type { Database } from '../../prisma/store/database.ts';
import { nextPredictions } from '../../prisma/store/evaluations.ts';
import { hostsWithImageOf } from '../../prisma/store/images.ts';
import { listRepositoriesWithReady } from '../../prisma/store/leases.ts';
import { nextSearch } from '../../prisma/store/searches.ts';
import { countMeasurements, nextMeasurements, requestAllMeasurements } from '../../prisma/store/strength.ts';
import { listWorkers } from '../../prisma/store/workers.ts';
import { nextBatch, type BatchScope } from './batches.ts';

/** A collection, and the task queue that its workflow runs on. */
export interface Run {
  collectionId: string;
  queue: string;
}

export interface Placement extends Run {
  /** The queue that every host of the right architecture serves. */
  anyHost: string;
  host?: string;
}

/** A batch has eight candidates by default, and fewer running towards its end. */
const SLOTS_PER_LOOP = 4;
const PREDICTIONS_PER_PAGE = 200;
const MEASUREMENTS_PER_PAGE = 200;
/** An audit spends most of its time waiting for a model, without a slot. */
const AUDITS_PER_SLOT = 4;

interface Fleet {
  collection: Collection;
  hosts: Hosts;
}

export async function fleetOf(db: Database, { collectionId, queue }: Run): Promise<Fleet> {
  const collection = await getCollection(db, collectionId);
  return { collection, hosts: readyHosts(await listWorkers(db), queue, collection.architecture) };
}

export async function place(db: Database, run: Run, { collection, hosts }: Fleet, id: number) {
  const { collectionId, queue } = run;
  const host = preferredHost(hosts, hosts.size > 1 ? await hostsWithImageOf(db, id) : [], id);
  return {
    collectionId,
    queue,
    anyHost: containerQueue(queue, collection.architecture ?? ''),
    host,
  } satisfies Placement;
}

/** What a collection's workflow has to start. */
export async function readPace(db: Database, run: Run) {
  const { collection, hosts } = await fleetOf(db, run);
  const { config, targetTasks, through } = collection.settings;
  const loops = Math.max(config.concurrency.repositories, Math.ceil(totalSlots(hosts) / SLOTS_PER_LOOP));
  const { needed } = await readBacklog(db, collection);
  // How many repository loops to run. Saved histories have this name.
  const lanes = Math.min(needed.length, loops);
  // With no build loop, the workflow runs the batches itself.
  if (collection.retriedSince)
    return { isSearching: false, lanes, buildLoops: 0, hasJudges: false, measuresStrength: false };
  const ready = await listRepositoriesWithReady(db, collection.id, loops);
  const toBuild = new Set([...ready, ...needed.map(({ repositoryId }) => repositoryId)]);
  return {
    isSearching: (await nextSearch(db, collection.id)) !== undefined,
    lanes,
    // A target takes each batch from all repositories.
    buildLoops: isAfter(through, 'harvest') ? Math.min(toBuild.size, targetTasks === undefined ? loops : 1) : 0,
    hasJudges:
      through === LAST_STAGE && (config.models.judges !== undefined || (await hasPendingAudits(db, collection.id))),
    measuresStrength:
      through === LAST_STAGE &&
      (config.strength.enabled || (await countMeasurements(db, collection.id, 'pending')) > 0),
  };
}

export async function placeBatch(db: Database, run: Run, scope: BatchScope) {
  const fleet = await fleetOf(db, run);
  const batch = await nextBatch(db, fleet.collection, scope);
  return Promise.all(
    batch.map(async (candidateId) => ({
      candidateId,
      placement: await place(db, run, fleet, candidateId),
      screens: (await getCandidate(db, candidateId)).stage === 'statement',
    })),
  );
}

export async function placeAudits(db: Database, run: Run, isCalibration: boolean) {
  const fleet = await fleetOf(db, run);
  const size = Math.max(
    fleet.collection.settings.config.concurrency.candidates,
    AUDITS_PER_SLOT * totalSlots(fleet.hosts),
  );
  const page = await nextAudits(db, fleet.collection, isCalibration, size);
  return Promise.all(page.map(async (id) => ({ candidateId: id, placement: await place(db, run, fleet, id) })));
}

export async function placeMeasurements(db: Database, run: Run) {
  const fleet = await fleetOf(db, run);
  const { strength, concurrency } = fleet.collection.settings.config;
  if (strength.enabled) await requestAllMeasurements(db, run.collectionId, strength);
  const ids = await nextMeasurements(db, run.collectionId, MEASUREMENTS_PER_PAGE);
  const page = ids.map(async (id) => ({ candidateId: id, placement: await place(db, run, fleet, id) }));
  return { page: await Promise.all(page), atOnce: Math.max(concurrency.candidates, totalSlots(fleet.hosts)) };
}

export async function placePredictions(db: Database, evaluationId: number, queue: string) {
  const { collectionId, predictions } = await nextPredictions(db, evaluationId, PREDICTIONS_PER_PAGE);
  const run = { collectionId, queue };
  const fleet = await fleetOf(db, run);
  const page = predictions.map(async ({ id, candidateId }) => ({
    predictionId: id,
    placement: await place(db, run, fleet, candidateId),
  }));
  // A prediction that waits for a particular host adds to the workflow's history, so only twice as many start as can run.
  const atOnce = fleet.hosts.size > 1 ? 2 * totalSlots(fleet.hosts) : PREDICTIONS_PER_PAGE;
  return { page: await Promise.all(page), atOnce };
}

export async function shouldWait(db: Database, { host = '', ...run }: Placement, hasBegun: boolean): Promise<boolean> {
  return isWorthWaitingFor((await fleetOf(db, run)).hosts, host, hasBegun);
}
