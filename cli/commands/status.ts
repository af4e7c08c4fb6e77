import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { createLogUpdate } from 'log-update';
import type { Collection } from '../../core/collection.ts';
import { readyHosts, type FleetWorker } from '../../core/fleet.ts';
import { totalOf } from '../../core/funnel.ts';
import { SHARED_QUEUE } from '../../core/queues.ts';
import { plural } from '../../core/text.ts';
import { ensureTemporal } from '../../infra/services/index.ts';
import { listCollections, requireCollection } from '../../prisma/store/collections.ts';
import type { Database } from '../../prisma/store/database.ts';
import { getFunnel, getRecentWork, getWaits } from '../../prisma/store/funnel.ts';
import { countLeftBehind, listWorkers } from '../../prisma/store/workers.ts';
import { collectionJob, runningOn, withClient } from '../../workers/control.ts';
import { interrupted } from '../interrupt.ts';
import { progressLine } from '../output/funnel.ts';
import { duration, paint, plain, print, printJson, say, table } from '../output/terminal.ts';
import { withSession } from '../session.ts';

const HOUR_MS = 3_600_000;

export function run(name: string | undefined, { watch, json }: { watch?: boolean; json?: boolean }): Promise<void> {
  return withSession(async ({ db, settings }) => {
    const wanted = async () => (name ? [await requireCollection(db, name)] : listCollections(db));
    await wanted();
    await withClient(await ensureTemporal(settings, say), async (client) => {
      async function read() {
        const fleet = await listWorkers(db);
        return {
          collections: await Promise.all((await wanted()).map((collection) => statusOf(db, client, fleet, collection))),
          workers: namesOn(fleet, SHARED_QUEUE),
          fleet: await describeFleet(db, fleet),
        };
      }
      if (!watch) return json ? printJson(await read()) : print(describe(await read()));

      const stopped = interrupted();
      const redraw = process.stdout.isTTY && !json ? createLogUpdate(process.stdout) : undefined;
      do {
        const status = await read();
        if (redraw) redraw(describe(status).join('\n'));
        else await print(json ? [JSON.stringify(status)] : [...describe(status), '']);
      } while (!(await Promise.race([stopped, sleep(2000)])));
      redraw?.done();
    });
  });
}

function namesOn(fleet: readonly FleetWorker[], queue: string): string[] {
  const serving = fleet.filter((worker) => worker.queue === queue && ['working', 'paused'].includes(worker.state));
  return serving.map(({ name }) => name).sort();
}

/** The workers for detached runs. One that was lost is listed until another has its engine. */
async function describeFleet(db: Database, all: readonly FleetWorker[]) {
  const shared = all.filter(({ queue }) => queue === SHARED_QUEUE);
  const isLatest = (worker: FleetWorker) => shared.find(({ host }) => host === worker.host) === worker;
  const listed = shared.filter((worker) => worker.state !== 'stopped' && (worker.state !== 'lost' || isLatest(worker)));
  const described = listed.map(async ({ id: _id, queue: _queue, ...worker }) => ({
    ...worker,
    ...(worker.state === 'lost' && worker.host ? await countLeftBehind(db, worker.host) : { moved: 0, stranded: 0 }),
  }));
  return (await Promise.all(described)).sort((a, b) => a.name.localeCompare(b.name));
}

async function statusOf(db: Database, client: Client, fleet: readonly FleetWorker[], collection: Collection) {
  const { id, name, settings, architecture } = collection;
  const now = new Date();
  const stages = await getFunnel(db, id);
  const { waitingUntil, searching, searchErrors } = await getWaits(db, id, now);
  const recent = await getRecentWork(db, id, now);
  const queue = await runningOn(client, collectionJob(id));
  const workers = queue ? namesOn(fleet, queue) : [];

  const held = totalOf(stages, 'held');
  const pending = stages.reduce((all, stage) => all + stage.pending, 0) - held;
  const accepted = stages.at(-1)?.passed ?? 0;
  const hours = recent.since && recent.finished > 0 ? (now.getTime() - recent.since.getTime()) / HOUR_MS : undefined;
  // Until harvesting ends, nobody knows how many candidates will need a container.
  const isHarvested = !searching && stages.slice(0, 2).every((stage) => stage.pending === 0);
  const share = Math.min(pending / recent.finished, ((settings.targetTasks ?? Infinity) - accepted) / recent.accepted);
  const needsHost = isHarvested && pending > 0 && architecture !== null;
  const isServed = needsHost ? readyHosts(fleet, queue ?? '', architecture).size > 0 : workers.length > 0;
  const idleState = pending > 0 || searching ? 'stopped' : 'finished';
  return {
    name,
    state: !queue ? idleState : isServed ? 'running' : 'waiting-for-worker',
    architecture,
    accepted,
    pending,
    held,
    errored: totalOf(stages, 'errored') + searchErrors.length,
    workers,
    waitingUntil,
    searchErrors,
    tasksPerHour: queue && hours ? Math.round(recent.accepted / hours) : null,
    secondsLeft: queue && hours && isHarvested && share >= 0 ? Math.round(share * hours * 3600) : null,
    stages,
  };
}

type Status = Awaited<ReturnType<typeof statusOf>>;

type Member = Awaited<ReturnType<typeof describeFleet>>[number];

function describe({ collections, fleet }: { collections: Status[]; fleet: Member[] }): string[] {
  if (collections.length + fleet.length === 0) return ['There is no collection yet. Try "taskmill demo".'];
  return [
    ...collections.flatMap(describeCollection),
    `Workers for detached runs:${fleet.length > 0 ? '' : ' none'}`,
    ...table(fleet.map((member) => [`  ${plain(member.name)}`, member.architecture ?? '', describeMember(member)])),
  ];
}

function describeMember({ state, busy, slots, problem, secondsSinceSeen, moved, stranded }: Member): string {
  if (state === 'paused') return paint('yellow', `takes no work: ${plain(problem ?? '')}`);
  if (state !== 'lost') return `${busy} of ${plural(slots, 'slot')} busy`;
  const work = `${plural(moved, 'candidate')} moved to other hosts${stranded > 0 ? `, and ${stranded} yet to` : ''}`;
  return paint('red', `lost ${duration(secondsSinceSeen * 1000)} ago; ${work}`);
}

function describeCollection(status: Status): string[] {
  const { name, state, errored, held, waitingUntil, tasksPerHour, secondsLeft } = status;
  const notes = [
    progressLine(status.stages),
    status.workers.length > 0 && `workers: ${status.workers.join(', ')}`,
    state === 'waiting-for-worker' && status.architecture && `it needs a worker for ${status.architecture}`,
    tasksPerHour !== null && `${tasksPerHour} tasks an hour`,
    secondsLeft !== null && `about ${duration(secondsLeft * 1000)} left`,
    waitingUntil && `waiting for GitHub's rate limit until ${waitingUntil.toLocaleTimeString()}`,
    held > 0 && `${held} held back by --through or a limit`,
    errored > 0 && `${errored} errored`,
    ...status.searchErrors,
    state !== 'running' && (state !== 'finished' || errored > 0) && `go on with "taskmill resume ${name}"`,
  ];
  return [
    `${paint('bold', name)}: ${state.replaceAll('-', ' ')}`,
    ...notes.flatMap((note) => (note ? [`  ${plain(note)}`] : [])),
  ];
}
