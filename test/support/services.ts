import { execa } from 'execa';
import { afterAll, inject } from 'vitest';
import { runContainer } from '../../activities/docker/container.ts';
import type { Engine } from '../../activities/docker/engine.ts';
import { Config } from '../../core/config.ts';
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

/** The output of a bash script in a fresh container that has these files. */
export async function inImage(image: string, script: string, files: Record<string, string> = {}): Promise<string> {
  const copied = Object.entries(files).map(([path, text]) => ({ path, content: Buffer.from(text) }));
  const job = { image, command: ['bash', '-c', script], files: copied, limits: Config.parse({}).tests };
  return (await runContainer(await testEngine(), { ...job, network: 'none' }, new AbortController().signal)).log;
}

/** Docker's own command, on the tests' engine. */
export async function docker(...args: string[]): Promise<string> {
  const { endpoint } = await ensureDocker(settings, quietly);
  return (await execa('docker', args, { env: { DOCKER_HOST: endpoint } })).stdout;
}
