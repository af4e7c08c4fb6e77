import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, inject } from 'vitest';
import { createEngine } from '../../clients/docker/connect.ts';
import { runContainer } from '../../clients/docker/container.ts';
import type { Engine } from '../../clients/docker/engine.ts';
import { dockerSandbox } from '../../clients/docker/index.ts';
import { ensureRoot } from '../../clients/sandbox/layers.ts';
import { Config } from '../../core/domain/collections/config.ts';
import { authoritiesOf } from '../../infra/host-certificates.ts';
import { ensureDocker, ensurePostgres } from '../../infra/services/index.ts';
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

let engine: Promise<Engine> | undefined;

export function testEngine(): Promise<Engine> {
  return (engine ??= createEngine(settings, quietly));
}

/** The image that every task starts from. */
export async function rootImage(): Promise<string> {
  const { outcome, log, tag } = await ensureRoot(dockerSandbox(await testEngine()), new AbortController().signal);
  expect(outcome, log).toBe('built');
  return tag;
}

/** The names of the containers that these processes made. */
export async function containersOf(
  { docker }: Pick<Engine, 'docker'>,
  ...pids: (number | undefined)[]
): Promise<string[]> {
  const names = (await docker.listContainers({ all: true })).flatMap(({ Names }) => Names);
  return names.filter((name) => pids.some((pid) => new RegExp(`^/taskmill-\\w+-${String(pid)}-`).test(name)));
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

/** A base image for building exported Dockerfiles on a machine whose registries are behind a TLS proxy. */
export async function trustingBaseImage(folder: string): Promise<string> {
  const { baseImage, buildNetwork } = await testEngine();
  const { extra } = authoritiesOf(settings);
  if (extra.length === 0) return baseImage;
  const trust = ['MAMBA_SSL_VERIFY', 'NODE_EXTRA_CA_CERTS'].map((name) => `${name}=/etc/ssl/certs/ca-certificates.crt`);
  const steps = [
    'COPY host.crt /usr/local/share/ca-certificates/',
    'RUN update-ca-certificates',
    `ENV ${trust.join(' ')}`,
  ];
  await writeFile(join(folder, 'host.crt'), extra.join(''));
  await writeFile(join(folder, 'Dockerfile'), [`FROM ${baseImage}`, ...steps].join('\n'));
  return docker('build', '--quiet', `--network=${buildNetwork}`, folder);
}
