// Collects under a seeded series of faults, and compares the result with that of an undisturbed run.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';
import { RunResult } from '../../core/grading/contract.ts';
import { summaryOf } from '../../core/grading/run-summary.ts';
import { folderOf, readRecord, type Daemon } from '../../infra/services/daemon.ts';
import { ensureDocker, ensurePostgres } from '../../infra/services/index.ts';
import { postgresServer } from '../../infra/services/postgres-server.ts';
import { isAlive } from '../../infra/services/process-identity.ts';
import { temporalServer } from '../../infra/services/temporal.ts';
import type { Settings } from '../../infra/settings.ts';
import { openDatabase } from '../../prisma/store/database.ts';
import { startGitHub, type Failure, type RepositoryData } from './github/server.ts';
import { containersOf, quietly } from './services.ts';
import { exported, json, succeed, taskmill, type Variables } from './taskmill.ts';

export interface FaultRun {
  /** A home of its own, as its services are killed. */
  settings: Settings;
  env?: Variables;
  repositories: RepositoryData[];
  repeats: number;
  seed: number;
  /** How often each kind of fault comes. */
  rounds: number;
  /** A fault after the work has ended shows nothing. */
  leastDuringWork: number;
  moreFaults: Record<string, () => unknown>;
}

/** Work that Temporal lost may wait a minute for its time-out. */
const LONGEST_GAP_MS = 25_000;
const GITHUB_FAILURES: Failure[] = [
  'bad-gateway',
  'secondary-limit',
  'error-under-200',
  'disconnect',
  'primary-limit',
  'server-error',
];

export function kill<Address>(daemon: Daemon<Address>, settings: Settings): void {
  const record = readRecord(daemon, settings);
  if (record && isAlive(record)) process.kill(record.pid, 'SIGKILL');
}

export async function checkFaultRun(run: FaultRun): Promise<void> {
  const { settings, repositories, seed } = run;
  const github = await startGitHub({ repositories });
  onTestFinished(() => github.close());
  const env = { ...run.env, TASKMILL_HOME: settings.home, GITHUB_API_URL: github.url, GITHUB_TOKEN: github.token };
  const collect = (name: string) => ['collect', name, '--language', 'typescript', '--repeats', String(run.repeats)];

  const pids: (number | undefined)[] = [];
  let command: ReturnType<typeof taskmill> | undefined;
  /** Starts the command again whenever it has ended, as its user would, and waits until it is at work. */
  async function keepRunning(): Promise<void> {
    if (command && command.exitCode === null && command.signalCode === null) return;
    command = taskmill(collect('disturbed'), env);
    pids.push(command.pid);
    const atWork = new Promise((resolve) =>
      command?.stderr.on('data', (text) => /^\[/m.test(String(text)) && resolve(0)),
    );
    await Promise.race([atWork, command]);
  }
  async function killCommand(): Promise<void> {
    command?.kill('SIGKILL');
    await command;
  }
  onTestFinished(killCommand);

  const faults: FaultRun['moreFaults'] = {
    'kill the worker': killCommand,
    'kill PostgreSQL': () => kill(postgresServer, settings),
    'kill Temporal': () => kill(temporalServer, settings),
    "lose Temporal's state": async () => {
      await killCommand();
      kill(temporalServer, settings);
      for (const ending of ['', '-wal', '-shm', '-journal']) {
        await rm(join(folderOf(temporalServer, settings), `temporal.db${ending}`), { force: true });
      }
    },
    'fail at GitHub': () => {
      for (const failure of GITHUB_FAILURES) github.failNext(failure);
      github.failNext('server-error', { resource: 'git' });
    },
    ...run.moreFaults,
  };
  const names = Array.from({ length: run.rounds }, () => Object.keys(faults)).flat();
  const [order = []] = fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), { seed, numRuns: 1 });
  const gaps = fc.sample(fc.noBias(fc.record({ runs: fc.nat(2), ms: fc.nat(1500) })), { seed, numRuns: order.length });

  const db = openDatabase(await ensurePostgres(settings, quietly));
  onTestFinished(() => db.$disconnect());
  const unfinished = { where: { outcome: { in: ['pending', 'errored'] } } };
  const hasWork = async () => (await db.candidate.count(unfinished)) > 0 || (await db.candidate.count()) === 0;
  let duringWork = 0;
  const countRuns = () => db.run.count().catch(() => 0);
  for (const [i, name] of order.entries()) {
    // Counted in work as well as in time, so that the faults are spread over the work on a machine of any speed.
    const { runs, ms } = gaps[i]!;
    await keepRunning();
    const [wanted, deadline] = [(await countRuns()) + runs, Date.now() + LONGEST_GAP_MS];
    while ((await countRuns()) < wanted && Date.now() < deadline) await sleep(200).then(keepRunning);
    await sleep(ms);
    if (await hasWork().catch(() => true)) duringWork++;
    await faults[name]!();
  }
  await killCommand();
  console.info(`${order.length} faults, ${duringWork} of them before the last task; ${pids.length} starts`);
  expect(duringWork).toBeGreaterThanOrEqual(run.leastDuringWork);

  github.mend();
  await succeed(['resume', 'disturbed'], env);
  expect(
    await containersOf(
      await ensureDocker({ ...settings, docker: { ...settings.docker, host: run.env?.DOCKER_HOST } }, quietly),
      ...pids,
    ),
  ).toEqual([]);
  await succeed(collect('undisturbed'), env);

  /** Compared first, as a difference here names its cause, and one between exports does not. */
  async function endingsOf(name: string) {
    const runs = await db.run.findMany({
      where: { candidate: { collection: { name } } },
      include: { candidate: true },
    });
    const lines = runs.map(({ candidate, state, repeat, result, log }) => {
      const parsed = RunResult.parse(result);
      const why = parsed.ending === 'completed' ? '' : log;
      return `${candidate.publicId} ${candidate.outcome}, ${state} ${repeat}: ${summaryOf(parsed)} ${why}`;
    });
    return lines.sort();
  }

  async function resultOf(name: string) {
    const where = { candidate: { collection: { name } } };
    const [decisions, stored] = [await db.decision.findMany({ where }), await db.run.findMany({ where })];
    return {
      rows: (await exported(name, 'swe-bench', env)).map(({ accepted_at: _time, ...row }) => row),
      stages: (await json<{ stages: unknown }>(['funnel', name], env)).stages,
      decisions: decisions.filter(({ outcome }) => outcome !== 'errored').length,
      runs: stored.length,
    };
  }
  const expected = await resultOf('undisturbed');
  expect(expected.rows).not.toEqual([]);
  expect(await endingsOf('disturbed')).toEqual(await endingsOf('undisturbed'));
  expect(await resultOf('disturbed')).toEqual(expected);
}
