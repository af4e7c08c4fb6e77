import { spawn } from 'node:child_process';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { UsageError } from '../../core/domain/errors.ts';
import { folderOf, readRecord } from '../../infra/services/daemon.ts';
import { ensurePostgres, stopServices } from '../../infra/services/index.ts';
import { connect } from '../../infra/services/postgres-client.ts';
import { postgresServer } from '../../infra/services/postgres-server.ts';
import { identify, isAlive } from '../../infra/services/process-identity.ts';
import { closedPort, inCommand, killHard, quiet, scratchHome } from './scratch.ts';

const { parent, settings } = await scratchHome();
const folder = folderOf(postgresServer, settings);

async function query(url: string, sql: string): Promise<unknown[]> {
  const client = await connect(url);
  return (await client.query<object>(sql).finally(() => client.end())).rows;
}

test('commands that start at once share one server, migrated once', async () => {
  const commands = await Promise.all([1, 2, 3].map(() => inCommand('ensurePostgres', settings)));

  expect(commands.flatMap(({ said }) => said.filter((line) => !line.startsWith('Installing'))).sort()).toEqual([
    'Applying database migrations',
    'Creating the database',
    'Starting PostgreSQL',
  ]);
  const url = await ensurePostgres(settings, (line) => expect.unreachable(line));
  expect(commands.map(({ result }) => result)).toEqual([url, url, url]);
  expect(await query(url, 'SHOW listen_addresses')).toEqual([{ listen_addresses: '' }]);
  expect((await stat(parent)).mode & 0o777).toBe(0o700);
  expect((await stat(join(folder, 'data'))).uid).not.toBe(0);
});

test('after kill -9 it comes back at the same URL with its data', async () => {
  const url = await ensurePostgres(settings, quiet);
  await query(url, 'CREATE TABLE kept AS SELECT 42 AS answer');
  await killHard(postgresServer, settings);

  expect(await ensurePostgres(settings, quiet)).toBe(url);
  expect(await query(url, 'SELECT answer FROM kept')).toEqual([{ answer: 42 }]);
});

test('a recycled pid is neither signalled nor taken for the server', async () => {
  await ensurePostgres(settings, quiet);
  await killHard(postgresServer, settings);
  const bystander = spawn('sleep', ['600']);
  onTestFinished(() => void bystander.kill());
  const identity = identify(bystander.pid!);
  const record = { ...readRecord(postgresServer, settings), pid: bystander.pid };
  await writeFile(join(folder, 'process.json'), JSON.stringify(record));
  const pidFile = join(folder, 'data', 'postmaster.pid');
  await writeFile(pidFile, (await readFile(pidFile, 'utf8')).replace(/^\d+/, String(bystander.pid)));

  expect(await stopServices(settings)).toEqual([]);
  expect(await query(await ensurePostgres(settings, quiet), 'SELECT 1 AS up')).toEqual([{ up: 1 }]);
  expect(isAlive(identity)).toBe(true);
});

test('DATABASE_URL is migrated, and refused once a newer Taskmill has been there', async () => {
  const own = await ensurePostgres(settings, quiet);
  await query(own, 'CREATE DATABASE given');
  const databaseUrl = own.replace('/taskmill?', '/given?');
  const other = { ...settings, home: join(parent, 'other'), databaseUrl };

  expect(await ensurePostgres(other, quiet)).toBe(databaseUrl);
  expect(await stopServices(other)).toEqual([]);

  await query(
    databaseUrl,
    "INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('', '', '9999_future', now())",
  );
  await expect(ensurePostgres(other, quiet)).rejects.toThrow(/newer Taskmill \(9999_future\)/);
});

test('an unreachable DATABASE_URL gets one line, without the password', async () => {
  const databaseUrl = `postgresql://me:hunter2@127.0.0.1:${await closedPort()}/tasks`;
  const error = await ensurePostgres({ ...settings, databaseUrl }, quiet).catch((thrown: unknown) => thrown);

  expect(error).toBeInstanceOf(UsageError);
  expect(String(error)).toMatch(/^.*DATABASE_URL.*ECONNREFUSED.*$/);
  expect(String(error)).not.toContain('hunter2');
});

test('a home that cannot be made gets one line', async () => {
  await writeFile(join(parent, 'file'), '');
  await expect(ensurePostgres({ ...settings, home: join(parent, 'file') }, quiet)).rejects.toThrow(/TASKMILL_HOME/);
});

test('stopping ends the server, even with a client connected', async () => {
  const url = await ensurePostgres(settings, quiet);
  await connect(url);

  expect(await stopServices(settings)).toEqual(['PostgreSQL']);
  await expect(connect(url)).rejects.toThrow();
  expect(await stopServices(settings)).toEqual([]);
});
