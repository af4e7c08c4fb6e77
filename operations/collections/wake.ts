import type { Client } from '@temporalio/client';
import { SHARED_QUEUE } from '../../core/domain/scheduling/queues.ts';
import { getCollection } from '../../prisma/store/collections.ts';
import type { Database } from '../../prisma/store/database.ts';
import { reopenLeases } from '../../prisma/store/leases.ts';
import { releaseHolds } from '../../prisma/store/reopen.ts';
import { listWorkers } from '../../prisma/store/workers.ts';
import { collectionJob, runningOn, startJob, wakeJob } from '../../workers/control.ts';
import { workerNamesOn } from '../status.ts';

/** Has the scheduler consider every repository and held candidate again, as the settings or the work have changed. */
export async function requeue(db: Database, collectionId: string): Promise<void> {
  await releaseHolds(db, collectionId);
  await reopenLeases(db, collectionId);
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
  await requeue(db, collectionId);
  const job = collectionJob(collectionId);
  const fleet = await listWorkers(db);
  const queue = await runningOn(client, job);
  if (queue && workerNamesOn(fleet, queue).length > 0 && (await wakeJob(client, job))) return { needsWorker: false };

  await startJob(client, job, true);
  const { architecture } = await getCollection(db, collectionId);
  const suitable = fleet.filter((worker) => !architecture || worker.architecture === architecture);
  return { needsWorker: workerNamesOn(suitable, SHARED_QUEUE).length === 0 };
}
