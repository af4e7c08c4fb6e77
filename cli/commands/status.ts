import { setTimeout as sleep } from 'node:timers/promises';
import { createLogUpdate } from 'log-update';
import { holdsIn } from '../../core/domain/collections/holds.ts';
import { duration, plural } from '../../core/util/text.ts';
import { ensureTemporal } from '../../infra/services/index.ts';
import { progressLine } from '../../operations/progress.ts';
import { describeState, overallStatus, type Status, type WorkerStatus } from '../../operations/status.ts';
import { listCollections, requireCollection } from '../../prisma/store/collections.ts';
import { withClient } from '../../workers/control.ts';
import { interrupted } from '../interrupt.ts';
import { paint, print, printJson, sanitize, say, table } from '../output/terminal.ts';
import { withSession } from '../session.ts';

export function run(name: string | undefined, { watch, json }: { watch?: boolean; json?: boolean }): Promise<void> {
  return withSession(async ({ db, settings }) => {
    const wanted = async () => (name ? [await requireCollection(db, name)] : listCollections(db));
    // A wrong name is refused before Temporal is started.
    await wanted();
    await withClient(await ensureTemporal(settings, say), async (client) => {
      const read = async () => overallStatus(db, client, await wanted());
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

function describe({ collections, fleet }: { collections: Status[]; fleet: WorkerStatus[] }): string[] {
  if (collections.length + fleet.length === 0) return ['There is no collection yet. Try "taskmill demo".'];
  return [
    ...collections.flatMap(describeCollection),
    `Workers for detached runs:${fleet.length > 0 ? '' : ' none'}`,
    ...table(fleet.map((worker) => [`  ${sanitize(worker.name)}`, worker.architecture ?? '', describeWorker(worker)])),
  ];
}

function describeWorker({ state, busy, slots, problem, secondsSinceSeen, moved, stranded }: WorkerStatus): string {
  if (state === 'paused') return paint('yellow', `takes no work: ${sanitize(problem ?? '')}`);
  if (state !== 'lost') return `${busy} of ${plural(slots, 'slot')} busy`;
  const work = `${plural(moved, 'candidate')} moved to other hosts${stranded > 0 ? `, and ${stranded} yet to` : ''}`;
  return paint('red', `lost ${duration(secondsSinceSeen * 1000)} ago; ${work}`);
}

function describeCollection(status: Status): string[] {
  const { name, state, errored, waitingUntil, tasksPerHour, secondsLeft } = status;
  const notes = [
    progressLine(status.stages),
    status.workers.length > 0 && `workers: ${status.workers.join(', ')}`,
    state === 'waiting-for-worker' && status.architecture && `it needs a worker for ${status.architecture}`,
    tasksPerHour !== null && `${tasksPerHour} tasks an hour`,
    secondsLeft !== null && `about ${duration(secondsLeft * 1000)} left`,
    waitingUntil && `waiting for a rate limit until ${waitingUntil.toLocaleTimeString()}`,
    ...holdsIn(name, status.stages).map(
      ({ count, why, command }) => `${count} held back, as ${why}; go on with "${command}"`,
    ),
    errored > 0 && `${errored} errored`,
    ...status.searchErrors,
    status.onlyRetries && `only what was retried is running; go on with the rest with "taskmill resume ${name}"`,
    state !== 'running' && (state !== 'finished' || errored > 0) && `go on with "taskmill resume ${name}"`,
  ];
  return [
    `${paint('bold', name)}: ${describeState(status)}`,
    ...notes.flatMap((note) => (note ? [`  ${sanitize(note)}`] : [])),
  ];
}
