import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type {} from 'vitest';
import type { TestProject } from 'vitest/node';
import { withLock } from '../../infra/lock.ts';
import { ensurePostgres, ensureTemporal, stopServices } from '../../infra/services/index.ts';
import { identify, isAlive, type ProcessIdentity } from '../../infra/services/process-identity.ts';
import { readSettings, type Settings } from '../../infra/settings.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** A TASKMILL_HOME in which PostgreSQL and Temporal are up. */
    home: string;
  }
}

export const say = (line: string) => console.error(line);

/** The home's path is stable, so that its database and images are kept from run to run. */
export function testSettings(): Settings {
  const env = { ...process.env, DATABASE_URL: '', TEMPORAL_ADDRESS: '' };
  const chosen = process.env.TASKMILL_TEST_HOME?.trim();
  return readSettings({ ...env, TASKMILL_HOME: chosen?.length ? chosen : join(readSettings(env).cache, 'test-home') });
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const settings = testSettings();
  const leave = await joinRuns(settings);
  try {
    await ensurePostgres(settings, say);
    await ensureTemporal(settings, say);
  } catch (error) {
    await leave();
    throw error;
  }
  project.provide('home', settings.home);
  return leave;
}

/** Test runs may overlap, so each signs in, and the last to leave stops the services. */
async function joinRuns(settings: Settings): Promise<() => Promise<void>> {
  const runs = join(settings.home, 'test-runs');
  await withLock(runs, async () => {
    await mkdir(runs, { recursive: true });
    await writeFile(join(runs, String(process.pid)), JSON.stringify(identify(process.pid)));
  });
  return () =>
    withLock(runs, async () => {
      for (const name of await readdir(runs)) {
        const run = JSON.parse(await readFile(join(runs, name), 'utf8')) as ProcessIdentity;
        if (run.pid === process.pid || !isAlive(run)) await rm(join(runs, name));
      }
      if ((await readdir(runs)).length === 0) await stopServices(settings);
    });
}
