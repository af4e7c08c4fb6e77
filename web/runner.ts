// Runs the work that the dashboard's buttons reopen, and starts a worker for it if there is none.
import { createInterface } from 'node:readline';
import type { Client } from '@temporalio/client';
import { execa } from 'execa';
import { packageFile } from '../infra/package-files.ts';
import type { Say } from '../infra/programs.ts';
import { wakeCollection } from '../operations/collections/wake.ts';
import type { Database } from '../prisma/store/database.ts';

export class Runner {
  /** Why the dashboard's own worker stopped, if it failed. */
  problem: string | undefined;
  #worker: { stop(): void; ended: Promise<unknown> } | undefined;
  readonly #db: Database;
  readonly #client: Client;
  readonly #say: Say;

  constructor(db: Database, client: Client, say: Say) {
    this.#db = db;
    this.#client = client;
    this.#say = say;
  }

  async run(collectionId: string): Promise<void> {
    const { needsWorker } = await wakeCollection(this.#db, this.#client, collectionId);
    if (needsWorker) this.#worker ??= this.#startWorker();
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
    let lastError = 'it was killed';
    createInterface({ input: child.stderr }).on('line', (line) => {
      this.#say(line);
      lastError = /^taskmill: (.*)/.exec(line)?.[1] ?? lastError;
    });
    const ended = child.then(({ failed }) => {
      this.#worker = undefined;
      if (failed) this.problem = `The dashboard's worker stopped: ${lastError}`;
    });
    return { stop: () => void child.kill('SIGTERM'), ended };
  }
}
