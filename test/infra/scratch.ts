import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect } from 'vitest';
import { packageFile } from '../../infra/package-files.ts';
import { type Daemon, readRecord } from '../../infra/services/daemon.ts';
import { stopServices } from '../../infra/services/index.ts';
import { isAlive } from '../../infra/services/process-identity.ts';
import { readSettings, type Settings } from '../../infra/settings.ts';

export const quiet = (): void => undefined;

/** An awkward home: below a folder that only its owner can enter, with spaces, and too long for a socket's path. */
export async function scratchHome(): Promise<{ parent: string; settings: Settings }> {
  const parent = await mkdtemp(join(tmpdir(), 'taskmill-test-'));
  const settings = readSettings({
    ...process.env,
    TASKMILL_HOME: join(parent, 'a long name '.repeat(9).trim(), 'home'),
  });
  afterAll(async () => {
    await stopServices(settings);
    await rm(parent, { recursive: true });
  });
  return { parent, settings };
}

/** Calls one of the services' functions in a process of its own, as a command does. */
export async function inCommand(name: string, settings: Settings): Promise<{ result: unknown; said: string[] }> {
  const script = `
    import * as services from './infra/services/index.ts';
    const said = [];
    const result = await services.${name}(JSON.parse(process.argv[1]), (line) => said.push(line));
    console.log(JSON.stringify({ result, said }));
  `;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script, JSON.stringify(settings)];
  const { stdout } = await execa(process.execPath, args, { cwd: packageFile() });
  return JSON.parse(stdout) as { result: unknown; said: string[] };
}

export async function killHard<Address>(daemon: Daemon<Address>, settings: Settings): Promise<void> {
  const record = readRecord(daemon, settings)!;
  expect(isAlive(record)).toBe(true);
  process.kill(record.pid, 'SIGKILL');
  await expect.poll(() => isAlive(record), { timeout: 10_000 }).toBe(false);
}

export async function closedPort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
