// Has reopened work done, by whoever is at hand.
import { createInterface } from 'node:readline';
import type { Client } from '@temporalio/client';
import { execa } from 'execa';
import { SHARED_QUEUE } from '../core/domain/scheduling/queues.ts';
import { packageFile } from '../infra/package-files.ts';
import type { Say } from '../infra/programs.ts';
import { getCollection } from '../prisma/store/collections.ts';
import type { Database } from '../prisma/store/database.ts';
import { reopenLeases } from '../prisma/store/leases.ts';
import { releaseHolds } from '../prisma/store/reopen.ts';
import { listWorkers } from '../prisma/store/workers.ts';
import { collectionJob, runningOn, startJob, wakeJob } from '../workers/control.ts';
import { namesOn } from '../workers/status.ts';

export class Runner {
  /** Why the dashboard's own worker stopped, if it failed. */
  problem: string | undefined;
  #worker: { stop(): void; ended: Promise<unknown> } | undefined;
  readonly #db: Database;
  readonly #client: Client;
  readonly #say: Say;

  constructor(db: Database, client: Client, say: Say) {
    [this.#db, this.#client, this.#say] = [db, client, say];
  }

  /** A command that is running the collection takes the work up. Otherwise it is detached, and gets a worker if it has none. */
  async run(collectionId: string): Promise<void> {
    await releaseHolds(this.#db, collectionId);
    await reopenLeases(this.#db, collectionId);
    const job = collectionJob(collectionId);
    const fleet = await listWorkers(this.#db);
    const queue = await runningOn(this.#client, job);
    if (queue && namesOn(fleet, queue).length > 0 && (await wakeJob(this.#client, job))) return;

    await startJob(this.#client, job, true);
    const { architecture } = await getCollection(this.#db, collectionId);
    const able = fleet.filter((worker) => !architecture || worker.architecture === architecture);
    if (namesOn(able, SHARED_QUEUE).length === 0) this.#worker ??= this.#startWorker();
  }

  async stop(): Promise<void> {
    this.#worker?.stop();
    await this.#worker?.ended;
  }

  /** In a process of its own, so that pages stay quick. */
  #startWorker() {
    this.#say('Starting a worker, which stops with the dashboard.');
    this.problem = undefined;
    const options = { stdin: 'ignore', stdout: 'ignore', buffer: false, reject: false } as const;
    const child = execa(process.execPath, [packageFile('dist/cli/main.js'), 'worker'], options);
    let complaint = 'it was killed';
    createInterface({ input: child.stderr }).on('line', (line) => {
      this.#say(line);
      complaint = /^taskmill: (.*)/.exec(line)?.[1] ?? complaint;
    });
    const ended = child.then(({ failed }) => {
      this.#worker = undefined;
      if (failed) this.problem = `The dashboard's worker stopped: ${complaint}`;
    });
    return { stop: () => void child.kill('SIGTERM'), ended };
  }
}
