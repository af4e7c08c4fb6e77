import type { Client } from '@temporalio/client';
import type { Collection } from '../../core/domain/collections/collection.ts';
import { SHARED_QUEUE } from '../../core/domain/scheduling/queues.ts';
import { getCollection, saveRetriedSince } from '../../prisma/store/collections.ts';
import type { Database } from '../../prisma/store/database.ts';
import { reopenLeases } from '../../prisma/store/leases.ts';
import { releaseHolds, reopenRejections } from '../../prisma/store/reopen.ts';
import type { Selectors } from '../../prisma/store/selectors.ts';
import { listWorkers } from '../../prisma/store/workers.ts';
import { collectionJob, runningOn, startJob, wakeJob } from '../../workers/control.ts';
import { statusOf, workerNamesOn } from '../status.ts';

/** Has the scheduler consider every repository and held candidate again, as the settings or the work have changed. */
export async function requeue(db: Database, collectionId: string): Promise<void> {
  await saveRetriedSince(db, collectionId, null);
  await releaseHolds(db, collectionId);
  await reopenLeases(db, collectionId);
}

/** Reopens candidates, and returns their ids. In a collection that was stopped, the rest of its work stays stopped. */
export async function requeueRetries(db: Database, client: Client, collection: Collection, selectors: Selectors) {
  const { id } = collection;
  const { state, onlyRetries } = await statusOf(db, client, await listWorkers(db), collection);
  const since = new Date();
  const { candidates } = await reopenRejections(db, id, selectors, false);
  if (candidates.length === 0) return candidates;
  if (state === 'stopped') await saveRetriedSince(db, id, since);
  await (state === 'stopped' || onlyRetries ? reopenLeases(db, id) : requeue(db, id));
  return candidates;
}

/**
 * Gets a collection's pending work done without waiting for it. A run that has workers is told of the work. Otherwise
 * a detached run is started, and `needsWorker` says whether no worker could take it.
 */
export async function wakeCollection(
  db: Database,
  client: Client,
  collectionId: string,
): Promise<{ needsWorker: boolean }> {
  const job = collectionJob(collectionId);
  const fleet = await listWorkers(db);
  const queue = await runningOn(client, job);
  if (queue && workerNamesOn(fleet, queue).length > 0 && (await wakeJob(client, job))) return { needsWorker: false };

  await startJob(client, job, true);
  const { architecture } = await getCollection(db, collectionId);
  const suitable = fleet.filter((worker) => !architecture || worker.architecture === architecture);
  return { needsWorker: workerNamesOn(suitable, SHARED_QUEUE).length === 0 };
}
