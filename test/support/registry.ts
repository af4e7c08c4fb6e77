import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { findPrograms, installWithApt } from '../../infra/programs.ts';
import { closedPort } from '../infra/scratch.ts';
import { quietly, settings } from './services.ts';

export const LOGIN = {
  user: 'tester',
  password: 'secret',
  bcrypt: '$2b$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW',
};

/** Debian's registry on loopback, behind a login, until the test ends. Returns its address. */
export async function startRegistry(folder: string): Promise<string> {
  if (findPrograms('docker-registry').length === 0) await installWithApt('docker-registry', settings, quietly);
  const address = `127.0.0.1:${await closedPort()}`;
  const [config, users] = [join(folder, 'config.yml'), join(folder, 'htpasswd')];
  await writeFile(users, `${LOGIN.user}:${LOGIN.bcrypt}\n`);
  const storage = { filesystem: { rootdirectory: join(folder, 'data') } };
  const auth = { htpasswd: { realm: 'test', path: users } };
  await writeFile(config, JSON.stringify({ version: 0.1, storage, auth, http: { addr: address } }));

  const server = execa('docker-registry', ['serve', config], { stdio: 'ignore', reject: false });
  onTestFinished(async () => {
    server.kill();
    await server;
  });
  await expect.poll(async () => (await fetch(`http://${address}/v2/`)).status, { timeout: 30_000 }).toBe(401);
  return address;
}
