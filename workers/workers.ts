import { NativeConnection, Worker } from '@temporalio/worker';
import { z } from 'zod';
import { removeAbandonedContainers } from '../activities/docker/container.ts';
import type { Engine } from '../activities/docker/engine.ts';
import { createActivities, createContainerActivities } from '../activities/index.ts';
import { createServices } from '../activities/services.ts';
import { containerQueue } from '../core/queues.ts';
import { packageFile } from '../infra/package-files.ts';
import type { Settings } from '../infra/settings.ts';
import type { TemporalSettings } from '../infra/temporal-settings.ts';
import type { Database } from '../prisma/store/database.ts';

export interface WorkerOptions {
  settings: Settings;
  db: Database;
  temporal: TemporalSettings;
  queue: string;
  /** Without one, container work is left to other workers. */
  engine: Engine | undefined;
  /** How many builds and test runs at once. By default, what the engine's cores and memory allow. */
  slots?: number;
}

const QUICK_SLOTS = 16;
const MEMORY_PER_SLOT = 4 * 2 ** 30;

/** Serves a queue until `work` settles. Activities still running then are cancelled, and remove their containers. */
export async function withWorkers<T>(options: WorkerOptions, work: () => Promise<T>): Promise<T> {
  const { settings, db, temporal, queue, engine } = options;
  const services = createServices(settings, db);
  const connection = await NativeConnection.connect(temporal);
  // An activity hears that its workflow has ended only in the answer to a heartbeat.
  const common = { connection, namespace: temporal.namespace, maxHeartbeatThrottleInterval: '5 seconds' } as const;
  try {
    const quick = await Worker.create({
      ...common,
      taskQueue: queue,
      workflowBundle: { codePath: packageFile('dist', 'workflows.js') },
      activities: createActivities(services),
      maxConcurrentActivityTaskExecutions: QUICK_SLOTS,
      maxCachedWorkflows: 200,
    });
    return await quick.runUntil(async () => {
      if (!engine) return work();
      await removeAbandonedContainers(engine);
      const containers = await Worker.create({
        ...common,
        taskQueue: containerQueue(queue),
        activities: createContainerActivities({ ...services, engine }),
        maxConcurrentActivityTaskExecutions: options.slots ?? (await slotsOf(engine)),
      });
      return containers.runUntil(work);
    });
  } finally {
    await connection.close();
  }
}

async function slotsOf({ docker }: Engine): Promise<number> {
  const { NCPU, MemTotal } = z.object({ NCPU: z.number(), MemTotal: z.number() }).parse(await docker.info());
  return Math.max(1, Math.min(NCPU, Math.round(MemTotal / MEMORY_PER_SLOT)));
}
