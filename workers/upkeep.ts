// What a worker does beside its work: it says that it lives, mends its services, and tidies its host.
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

export interface Post {
  settings: Settings;
  db: Database;
  queue: string;
  sandbox: Sandbox | undefined;
  slots: Slots;
}

/** Longer than Temporal takes to give a silent worker's work to another. */
const SWEEP_AFTER_SECONDS = 120;

/** Runs until `signal`. Calls `onDown` once the private services have been stopped on purpose. */
export async function keepUp(post: Post, signal: AbortSignal, onDown: () => void): Promise<void> {
  const { logger } = Runtime.instance();
  async function every(pauseMs: () => number, chore: string, work: () => Promise<void>, until = signal) {
    while (!until.aborted) {
      await work().catch((error: unknown) => {
        if (!signal.aborted) logger.warn('A chore failed', { chore, error: faultOf(error).message });
      });
      await sleep(pauseMs(), undefined, { signal: until }).catch(() => undefined);
    }
  }
  async function revive(): Promise<void> {
    if (!(await reviveServices(post.settings, post.sandbox?.endpoint, (line) => void logger.warn(line)))) onDown();
  }
  async function keepTidy(): Promise<void> {
    const pauseMs = () => (post.slots.problem ? 5000 : 30_000);
    // Measuring the engine's disk takes a container, which a command with nothing to build has no need of.
    if (post.queue !== SHARED_QUEUE) {
      const begun = new AbortController();
      void post.slots.begun.then(() => begun.abort());
      const until = AbortSignal.any([signal, begun.signal]);
      await every(pauseMs, 'tidy', () => tidy(post, undefined, signal), until);
    }
    await every(pauseMs, 'tidy', () => tidy(post, post.sandbox, signal));
  }
  await Promise.all([
    every(() => 1000, 'revive', revive),
    every(
      () => 5000,
      'report',
      () => report(post, false),
    ),
    keepTidy(),
  ]);
}

export async function report({ db, queue, sandbox, slots }: Post, stopped: boolean): Promise<void> {
  const { size, busy, problem } = slots;
  setGauges({ slots: size, slots_busy: busy, paused: problem ? 1 : 0 });
  const host = sandbox?.host ?? null;
  const architecture = sandbox?.architecture ?? null;
  const name = `${process.pid}@${hostname()}`;
  await recordPresence(db, { id: WORKER_ID, name, queue, host, architecture, slots: size, busy, problem, stopped });
}

async function tidy(post: Post, measured: Sandbox | undefined, signal: AbortSignal): Promise<void> {
  const { db, sandbox, slots, queue } = post;
  // In the foreground somebody is waiting, and would rather hear of a fault.
  const pause = (problem: string | null) => (slots.problem = queue === SHARED_QUEUE ? problem : null);
  try {
    await forgetOldWorkers(db);
    const lost = (await listWorkers(db)).filter(({ secondsSinceSeen }) => secondsSinceSeen > SWEEP_AFTER_SECONDS);
    await sandbox?.sweep(lost.map(({ id }) => id));
    const { evicted, usedBytes, budgetBytes, disks } = await keepWithinBudget({ ...post, sandbox: measured }, signal);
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
