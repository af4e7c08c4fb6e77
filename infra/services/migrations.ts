import { mkdir, open, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Client } from 'pg';
import { Fault, UsageError } from '../../core/domain/errors.ts';
import { packageFile } from '../package-files.ts';
import { prismaCli } from '../prisma-cli.ts';
import { type Say, errorLine } from '../programs.ts';
import type { Settings } from '../settings.ts';

export async function migrate(client: Client, url: string, settings: Settings, say: Say): Promise<void> {
  if (await isCurrent(client)) return;
  // Held in the database, since other machines may share it. It ends with the connection.
  await client.query("SELECT pg_advisory_lock(hashtext('taskmill migrations'))");
  if (await isCurrent(client)) return;

  say('Applying database migrations');
  await mkdir(settings.home, { recursive: true, mode: 0o700 });
  const log = join(settings.home, 'migrations.log');
  const { execa } = await import('execa');
  const output = await open(log, 'w', 0o600);
  const { failed } = await execa(process.execPath, [prismaCli.script, 'migrate', 'deploy'], {
    cwd: prismaCli.options.cwd,
    env: { ...prismaCli.options.env, DATABASE_URL: url },
    reject: false,
    // Prisma does not go on from an interrupted migration, so it gets to finish even if this command is killed.
    detached: true,
    stdio: ['ignore', output.fd as 3, output.fd as 3],
  }).finally(() => output.close());
  if (failed) {
    const text = await readFile(log, 'utf8');
    throw new Fault('database-error', `The database could not be migrated (${errorLine(text)}). See ${log}`);
  }
}

async function isCurrent(client: Client): Promise<boolean> {
  const entries = await readdir(packageFile('prisma', 'migrations'), { withFileTypes: true });
  const known = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  const applied = await appliedMigrations(client);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new UsageError(
      `The database was migrated by a newer Taskmill (${unknown}). Upgrade Taskmill, or use another database.`,
    );
  }
  return known.every((name) => applied.includes(name));
}

async function appliedMigrations(client: Client): Promise<string[]> {
  const table = await client.query("SELECT 1 WHERE to_regclass('_prisma_migrations') IS NOT NULL");
  if (!table.rowCount) return [];
  const { rows } = await client.query<{ migration_name: string }>(
    'SELECT migration_name FROM _prisma_migrations WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL',
  );
  return rows.map((row) => row.migration_name);
}
