// A worker's background chores: it reports that it is alive, restarts its services, and frees disk space.
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Runtime } from '@temporalio/worker';
import { faultOf } from '../clients/faults.ts';
import type { Sandbox } from '../clients/sandbox/sandbox.ts';
import { WORKER_ID } from '../clients/sandbox/worker-id.ts';
import { SHARED_QUEUE } from '../core/domain/scheduling/queues.ts';
import { FAULTS } from '../core/domain/vocabulary.ts';
import { isFull } from '../core/image/disk-budget.ts';
import { reviveServices } from '../infra/services/index.ts';
import type { Settings } from '../infra/settings.ts';
import type { Database } from '../prisma/store/database.ts';
import { forgetOldWorkers, listWorkers, recordPresence } from '../prisma/store/workers.ts';
import { keepWithinBudget } from './evict.ts';
import type { Slots } from './slots.ts';

export interface WorkerState {
  settings: Settings;
  db: Database;
  queue: string;
  sandbox: Sandbox | undefined;
  slots: Slots;
}

/** Longer than Temporal takes to give an unresponsive worker's activities to another. */
const SWEEP_AFTER_SECONDS = 120;

/** Runs until `signal`. Calls `onDown` once the private services have been stopped on purpose. */
export async function runUpkeep(worker: WorkerState, signal: AbortSignal, onDown: () => void): Promise<void> {
  const { logger } = Runtime.instance();
  async function repeat(chore: string, pauseMs: number | (() => number), work: () => Promise<void>, until = signal) {
    while (!until.aborted) {
      await work().catch((error: unknown) => {
        if (!signal.aborted) logger.warn('A chore failed', { chore, error: faultOf(error).message });
      });
      await sleep(typeof pauseMs === 'number' ? pauseMs : pauseMs(), undefined, { signal: until }).catch(
        () => undefined,
      );
    }
  }
  async function revive(): Promise<void> {
    if (!(await reviveServices(worker.settings, worker.sandbox?.endpoint, (line) => void logger.warn(line)))) onDown();
  }
  async function keepTidy(): Promise<void> {
    const pauseMs = () => (worker.slots.problem ? 5000 : 30_000);
    // Measuring the sandbox's disk starts a container, so a foreground command waits until it has container work.
    if (worker.queue !== SHARED_QUEUE) {
      const begun = new AbortController();
      void worker.slots.begun.then(() => begun.abort());
      await repeat('tidy', pauseMs, () => tidy(worker, undefined, signal), AbortSignal.any([signal, begun.signal]));
    }
    await repeat('tidy', pauseMs, () => tidy(worker, worker.sandbox, signal));
  }
  await Promise.all([
    repeat('revive', 1000, revive),
    repeat('report', 5000, () => reportPresence(worker, false)),
    keepTidy(),
  ]);
}

export async function reportPresence({ db, queue, sandbox, slots }: WorkerState, stopped: boolean): Promise<void> {
  const { size, busy, problem } = slots;
  setGauges({ slots: size, slots_busy: busy, paused: problem ? 1 : 0 });
  const host = sandbox?.host ?? null;
  const architecture = sandbox?.architecture ?? null;
  const name = `${process.pid}@${hostname()}`;
  await recordPresence(db, { id: WORKER_ID, name, queue, host, architecture, slots: size, busy, problem, stopped });
}

async function tidy(worker: WorkerState, measured: Sandbox | undefined, signal: AbortSignal): Promise<void> {
  const { db, sandbox, slots, queue } = worker;
  // Only a detached worker pauses. A foreground command has a user waiting, who would rather see the fault.
  const pause = (problem: string | null) => (slots.problem = queue === SHARED_QUEUE ? problem : null);
  try {
    await forgetOldWorkers(db);
    const lost = (await listWorkers(db)).filter(({ secondsSinceSeen }) => secondsSinceSeen > SWEEP_AFTER_SECONDS);
    await sandbox?.sweep(lost.map(({ id }) => id));
    const { evicted, usedBytes, budgetBytes, disks } = await keepWithinBudget({ ...worker, sandbox: measured }, signal);
    if (evicted.length > 0) Runtime.instance().logger.info('Evicted to keep within the disk budget', { evicted });
    setGauges({ disk_used_bytes: usedBytes, disk_budget_bytes: Math.round(budgetBytes) });
    pause(Object.values(disks).some(isFull) ? FAULTS['disk-full'] : null);
  } catch (error) {
    pause(faultOf(error).message);
    throw error;
  }
}

function setGauges(values: Record<string, number>): void {
  const { metricMeter } = Runtime.instance();
  for (const [name, value] of Object.entries(values)) metricMeter.createGauge(`taskmill_${name}`).set(value);
}
