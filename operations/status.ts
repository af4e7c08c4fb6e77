// How a collection is doing, for `status` and the dashboard alike.
import type { Client } from '@temporalio/client';
import type { Collection } from '../core/domain/collections/collection.ts';
import { acceptedIn, toDoIn, total, totalOf, withoutReview } from '../core/domain/collections/funnel.ts';
import { holdsIn } from '../core/domain/collections/holds.ts';
import { readyHosts, type FleetWorker } from '../core/domain/scheduling/fleet.ts';
import { SHARED_QUEUE } from '../core/domain/scheduling/queues.ts';
import { countPendingAudits } from '../prisma/store/audit-queue.ts';
import { readBacklog } from '../prisma/store/backlog.ts';
import type { Database } from '../prisma/store/database.ts';
import { getFunnel, getRecentWork, getWaits } from '../prisma/store/funnel.ts';
import { countMeasurements } from '../prisma/store/strength.ts';
import { countLeftBehind, listWorkers } from '../prisma/store/workers.ts';
import { collectionJob, runningOn } from '../workers/control.ts';

const HOUR_MS = 3_600_000;

export type Status = Awaited<ReturnType<typeof statusOf>>;

export function workerNamesOn(fleet: readonly FleetWorker[], queue: string): string[] {
  const serving = fleet.filter((worker) => worker.queue === queue && ['working', 'paused'].includes(worker.state));
  return serving.map(({ name }) => name).sort();
}

export async function statusOf(db: Database, client: Client, fleet: readonly FleetWorker[], collection: Collection) {
  const { id, name, settings, architecture } = collection;
  const now = new Date();
  const queue = await runningOn(client, collectionJob(id));
  const [stages, { waitingUntil, searching, searchErrors }, recent, audits, { needed }] = await Promise.all([
    getFunnel(db, id),
    getWaits(db, id, now),
    getRecentWork(db, id, now),
    countPendingAudits(db, id),
    readBacklog(db, { ...collection, retriedSince: undefined }),
  ]);
  const workers = queue ? workerNamesOn(fleet, queue) : [];

  const held = totalOf(withoutReview(stages), 'held');
  // Otherwise they are the work of `taskmill strength`, which has a workflow and a report of its own.
  const measurements = (outcome: 'pending' | 'errored') =>
    settings.config.strength.enabled ? countMeasurements(db, id, outcome) : 0;
  const pending = toDoIn(withoutReview(stages)) + audits + (await measurements('pending'));
  const accepted = acceptedIn(stages);
  const hours = recent.since && recent.finished > 0 ? (now.getTime() - recent.since.getTime()) / HOUR_MS : undefined;
  // Until harvesting ends, nobody knows how many candidates will need a container.
  const isHarvested = !searching && needed.length === 0;
  const dropped = total(stages.find(({ stage }) => stage === 'review')?.rejected ?? {});
  const wanted = (settings.targetTasks ?? Infinity) - accepted + dropped;
  // What is left, as a multiple of the recent work: until the candidates run out, or the target is reached.
  const share = Math.min(pending / recent.finished, wanted / recent.accepted);
  const needsHost = isHarvested && pending > 0 && architecture !== null;
  const isServed = needsHost ? readyHosts(fleet, queue ?? '', architecture).size > 0 : workers.length > 0;
  const idleState = pending > 0 || !isHarvested ? 'stopped' : 'finished';
  const erroredAt = (name: string) => total(stages.find(({ stage }) => stage === name)?.errored ?? {});
  const errors = {
    searches: searchErrors.length,
    repositories: erroredAt('screen'),
    candidates: totalOf(withoutReview(stages).slice(1), 'errored'),
    audits: erroredAt('review'),
    measurements: await measurements('errored'),
  };
  return {
    name,
    state: !queue ? idleState : isServed ? 'running' : 'waiting-for-worker',
    onlyRetries: queue !== undefined && collection.retriedSince !== undefined,
    architecture,
    accepted,
    pending,
    held,
    errored: total(errors),
    errors,
    workers,
    waitingUntil: queue ? waitingUntil : null,
    searchErrors,
    tasksPerHour: queue && hours ? Math.round(recent.accepted / hours) : null,
    secondsLeft: queue && hours && isHarvested && share >= 0 ? Math.round(share * hours * 3600) : null,
    stages,
  };
}

/** The state in words. A collection that has reached its target or limits has done what was asked. */
export function describeState({ name, state, errored, stages }: Status): string {
  if (state !== 'finished') return state.replaceAll('-', ' ');
  if (errored > 0) return 'ended with errors';
  const isHeld = holdsIn(name, stages).some(({ hold }) => hold === 'held-by-through' || hold === 'budget-spent');
  return isHeld ? 'held back' : state;
}

export async function overallStatus(db: Database, client: Client, collections: readonly Collection[]) {
  const fleet = await listWorkers(db);
  return {
    collections: await Promise.all(collections.map((collection) => statusOf(db, client, fleet, collection))),
    workers: workerNamesOn(fleet, SHARED_QUEUE),
    fleet: await sharedWorkers(db, fleet),
  };
}

/** The workers for detached runs. A lost one is listed until another worker takes over its engine. */
async function sharedWorkers(db: Database, all: readonly FleetWorker[]) {
  const shared = all.filter(({ queue }) => queue === SHARED_QUEUE);
  const isLatest = (worker: FleetWorker) => shared.find(({ host }) => host === worker.host) === worker;
  const listed = shared.filter((worker) => worker.state !== 'stopped' && (worker.state !== 'lost' || isLatest(worker)));
  const described = listed.map(async ({ id: _id, queue: _queue, ...worker }) => ({
    ...worker,
    ...(worker.state === 'lost' && worker.host ? await countLeftBehind(db, worker.host) : { moved: 0, stranded: 0 }),
  }));
  return (await Promise.all(described)).sort((a, b) => a.name.localeCompare(b.name));
}

export type WorkerStatus = Awaited<ReturnType<typeof sharedWorkers>>[number];
