import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { createLogUpdate } from 'log-update';
import type { Collection } from '../../core/collection.ts';
import { totalOf } from '../../core/funnel.ts';
import { SHARED_QUEUE } from '../../core/queues.ts';
import { ensureTemporal } from '../../infra/services/index.ts';
import { listCollections, requireCollection } from '../../prisma/store/collections.ts';
import type { Database } from '../../prisma/store/database.ts';
import { getActivity, getFunnel } from '../../prisma/store/funnel.ts';
import { collectionJob, runningOn, withClient, workersOn } from '../../workers/control.ts';
import { interrupted } from '../interrupt.ts';
import { progressLine } from '../output/funnel.ts';
import { duration, paint, plain, print, printJson, say } from '../output/terminal.ts';
import { withSession } from '../session.ts';

const HOUR_MS = 3_600_000;

export function run(name: string | undefined, { watch, json }: { watch?: boolean; json?: boolean }): Promise<void> {
  return withSession(async ({ db, settings }) => {
    const wanted = async () => (name ? [await requireCollection(db, name)] : listCollections(db));
    await wanted();
    await withClient(await ensureTemporal(settings, say), async (client) => {
      const read = async () => ({
        collections: await Promise.all((await wanted()).map((collection) => statusOf(db, client, collection))),
        workers: await workersOn(client, SHARED_QUEUE),
      });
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

async function statusOf(db: Database, client: Client, { id, name, settings }: Collection) {
  const now = new Date();
  const stages = await getFunnel(db, id);
  const { waitingUntil, searching, searchErrors, recent } = await getActivity(db, id, now);
  const queue = await runningOn(client, collectionJob(id));
  const workers = queue ? await workersOn(client, queue) : [];

  const held = totalOf(stages, 'held');
  const pending = stages.reduce((all, stage) => all + stage.pending, 0) - held;
  const accepted = stages.at(-1)?.passed ?? 0;
  const hours = recent.since && recent.finished > 0 ? (now.getTime() - recent.since.getTime()) / HOUR_MS : undefined;
  // Until harvesting ends, nobody knows how many candidates will need a container.
  const isHarvested = !searching && stages.slice(0, 2).every((stage) => stage.pending === 0);
  const share = Math.min(pending / recent.finished, ((settings.targetTasks ?? Infinity) - accepted) / recent.accepted);
  const idleState = pending > 0 || searching ? 'stopped' : 'finished';
  return {
    name,
    state: !queue ? idleState : workers.length > 0 ? 'running' : 'waiting-for-worker',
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

function describe({ collections, workers }: { collections: Status[]; workers: string[] }): string[] {
  if (collections.length === 0) return ['There is no collection yet. Try "taskmill demo".'];
  return [
    ...collections.flatMap(describeCollection),
    `Workers for detached runs: ${plain(workers.join(', ')) || 'none'}`,
  ];
}

function describeCollection(status: Status): string[] {
  const { name, state, errored, held, waitingUntil, tasksPerHour, secondsLeft } = status;
  const notes = [
    progressLine(status.stages),
    status.workers.length > 0 && `workers: ${status.workers.join(', ')}`,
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
