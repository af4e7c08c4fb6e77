import { afterAll, inject } from 'vitest';
import type { Engine } from '../../activities/docker/engine.ts';
import { ensureBaseImage, ensureDocker, ensurePostgres } from '../../infra/services/index.ts';
import { readSettings } from '../../infra/settings.ts';
import { openDatabase, type Database } from '../../prisma/store/database.ts';

export const settings = readSettings({ ...process.env, TASKMILL_HOME: inject('home') });
export const quietly = () => undefined;

/** Call it at the top of the file. */
export async function useDatabase(): Promise<Database> {
  const db = openDatabase(await ensurePostgres(settings, quietly));
  afterAll(() => db.$disconnect());
  return db;
}

export async function testEngine(): Promise<Engine> {
  const engine = await ensureDocker(settings, quietly);
  return { ...engine, baseImage: await ensureBaseImage(engine, settings, quietly), proxyVariables: {} };
}
