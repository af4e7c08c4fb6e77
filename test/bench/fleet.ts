// What workers ask of PostgreSQL and Temporal: `npm run bench:fleet -- 2 4 8`. They have one slot each, and share an engine.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { RepositoryWriter } from '../../cli/demo/repository-writer.ts';
import { packageFile } from '../../infra/package-files.ts';
import { readRecord } from '../../infra/services/daemon.ts';
import { ensureDocker, ensurePostgres, ensureTemporal } from '../../infra/services/index.ts';
import { postgresServer } from '../../infra/services/postgres-server.ts';
import { temporalServer } from '../../infra/services/temporal.ts';
import { openDatabase, type Database } from '../../prisma/store/database.ts';
import { listServingWorkers } from '../../prisma/store/workers.ts';
import { LIBRARY, squash } from '../support/library.ts';
import { inNewHome, measure } from './measure.ts';
import { cpuSecondsOf } from './processes.ts';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [2, 4, 8];
const REPOSITORIES = 4;
const PULLS = 5;
const TASKS = REPOSITORIES * PULLS;
const IDLE_SECONDS = 15;
const quietly = () => undefined;

async function sessionsOf(db: Database) {
  const [row] = await db.$queryRaw<[{ open: number; active: number; locked: number }]>`
    SELECT count(*)::int AS "open", count(*) FILTER (WHERE state = 'active')::int - 1 AS "active",
      count(*) FILTER (WHERE wait_event_type = 'Lock')::int AS "locked"
    FROM pg_stat_activity WHERE datname = current_database()`;
  return row;
}

await inNewHome(async (settings) => {
  async function repositoriesFor(name: string, count: number, pulls: number): Promise<string[]> {
    const given = [];
    for (let i = 0; i < count; i++) {
      const repository = await RepositoryWriter.create(join(settings.home, `${name}-${i}`), '2025-01-01T00:00:00Z');
      await repository.commit('Start', { ...LIBRARY, 'README.md': `${settings.home} ${name} ${i}` });
      for (let number = 1; number <= pulls; number++) await squash(repository, number);
      given.push(`${name}/r${i}=${repository.folder}`);
    }
    return ['collect', name, '--repo', ...given];
  }
  // This builds the toolchain, which is not what is measured.
  await measure(settings, await repositoriesFor('warm', 1, 1));

  const url = await ensurePostgres(settings, quietly);
  const db = openDatabase(url);
  const { address, apiKey = '' } = await ensureTemporal(settings, quietly);
  const { endpoint } = await ensureDocker(settings, quietly);
  const shared = { DATABASE_URL: url, TEMPORAL_ADDRESS: address, TEMPORAL_API_KEY: apiKey, TEMPORAL_TLS: 'false' };
  const servers = {
    postgres: readRecord(postgresServer, settings)!.pid,
    temporal: readRecord(temporalServer, settings)!.pid,
  };
  const workers: ReturnType<typeof execa>[] = [];

  /** Processor seconds of each part during `work`, divided by `per`. */
  async function costOf(per: number, work: () => Promise<unknown>) {
    const parts = Object.entries({ ...servers, workers: workers.map(({ pid }) => pid!) });
    const read = () => parts.map(([, pids]) => cpuSecondsOf([pids].flat()));
    const before = read();
    await work();
    return Object.fromEntries(read().map((now, i) => [parts[i]![0], Number(((now - before[i]!) / per).toFixed(4))]));
  }

  try {
    for (const size of SIZES) {
      while (workers.length < size) {
        const env = {
          ...shared,
          DOCKER_HOST: endpoint,
          TASKMILL_HOME: join(settings.home, `worker-${workers.length}`),
        };
        const worker = [packageFile('dist/cli/main.js'), 'worker', '--slots', '1'];
        workers.push(execa(process.execPath, worker, { env, stdio: 'ignore', reject: false }));
      }
      while ((await listServingWorkers(db)).length < size) await sleep(500);
      const name = `with${size}`;
      await measure(settings, [...(await repositoriesFor(name, REPOSITORIES, PULLS)), '--detach']);

      const peaks = { open: 0, active: 0, locked: 0 };
      const count = (where: object) => db.candidate.count({ where: { collection: { name }, ...where } });
      const started = performance.now();
      const cpuSecondsATask = await costOf(TASKS, async () => {
        while ((await count({ outcome: { not: 'pending' } })) < TASKS) {
          const now = await sessionsOf(db);
          for (const key of ['open', 'active', 'locked'] as const) peaks[key] = Math.max(peaks[key], now[key]);
          await sleep(1000);
        }
      });
      const tasksAMinute = Number(((60_000 * TASKS) / (performance.now() - started)).toFixed(1));
      assert.equal(await count({ outcome: 'accepted' }), TASKS);
      await sleep(3000);
      const idleCores = await costOf(IDLE_SECONDS, () => sleep(IDLE_SECONDS * 1000));
      console.log(JSON.stringify({ workers: size, tasksAMinute, cpuSecondsATask, idleCores, connections: peaks }));
    }
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all(workers);
    await db.$disconnect();
  }
});
