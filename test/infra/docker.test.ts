import { createHash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { authoritiesOf } from '../../infra/host-certificates.ts';
import { canUseApt, findMicromamba } from '../../infra/programs.ts';
import { ensurePrivateEngine } from '../../infra/services/docker.ts';
import { dockerServer } from '../../infra/services/docker-server.ts';
import { type DockerEngine, ensureBaseImage, ensureDocker, stopServices } from '../../infra/services/index.ts';
import { identify, isAlive } from '../../infra/services/process-identity.ts';
import { readSettings } from '../../infra/settings.ts';
import { closedPort, killHard, quiet, scratchHome } from './scratch.ts';

const { parent, settings } = await scratchHome();
const shared = readSettings({ ...process.env, TASKMILL_HOME: inject('home') });

async function outputOf({ docker }: DockerEngine, image: string, script: string): Promise<string> {
  const container = await docker.createContainer({
    Image: image,
    Cmd: ['bash', '-ec', script],
    Tty: true,
    HostConfig: { NetworkMode: 'none' },
  });
  await container.start();
  await container.wait();
  const output = await container.logs({ stdout: true });
  await container.remove();
  return output.toString().replaceAll('\r', '');
}

test('a DOCKER_HOST that is set but dead is an error', async () => {
  for (const host of [`tcp://127.0.0.1:${await closedPort()}`, `unix://${parent}/absent.sock`]) {
    await expect(ensureDocker({ ...settings, docker: { ...settings.docker, host } }, quiet)).rejects.toThrow(
      /^No Docker engine answers at DOCKER_HOST.*$/,
    );
  }
});

test("the docker CLI's current context is used", async () => {
  const { endpoint } = await ensureDocker(shared, quiet);
  const configFolder = join(parent, 'docker-config');
  const meta = join(configFolder, 'contexts', 'meta', createHash('sha256').update('mine').digest('hex'));
  await mkdir(meta, { recursive: true });
  await writeFile(join(meta, 'meta.json'), JSON.stringify({ Endpoints: { docker: { Host: endpoint } } }));
  await writeFile(join(configFolder, 'config.json'), JSON.stringify({ currentContext: 'mine' }));

  expect((await ensureDocker({ ...settings, docker: { configFolder } }, quiet)).endpoint).toBe(endpoint);
  expect(await stopServices(settings)).toEqual([]);
  await expect(ensureDocker({ ...settings, docker: { configFolder, context: 'typo' } }, quiet)).rejects.toThrow(
    /no Docker context "typo"/,
  );
});

test("the base image is Debian 12 with micromamba, and has none of the host's authorities", async () => {
  const engine = await ensureDocker(shared, quiet);
  const image = await ensureBaseImage(engine, shared, (line) => expect.unreachable(line));
  const output = await outputOf(
    engine,
    image,
    `id -un; cut -d. -f1 /etc/debian_version; micromamba --version; cat /etc/ssl/certs/ca-certificates.crt`,
  );

  expect(output).toMatch(/^root\n12\n\d+\.\d+.*\n-----BEGIN CERTIFICATE/);
  expect(authoritiesOf(shared).extra.filter((pem) => output.includes(pem))).toEqual([]);
});

// Only root on Debian is ever given a private engine. Anywhere else, the engine must be the user's own.
if (canUseApt() && findMicromamba()) describe('a private engine', describePrivateEngine);
else {
  test("the user's engine is used, and none is started", async () => {
    const engine = await ensureDocker(settings, (line) => expect.unreachable(line));
    expect(await engine.docker.ping()).toEqual(Buffer.from('OK'));
    expect(await stopServices(settings)).toEqual([]);
  });
}

function describePrivateEngine(): void {
  let image: string;

  test('is started once, and bootstraps the base image when no registry answers', async () => {
    const said: string[] = [];
    const say = (line: string) => void said.push(line);
    const [engine, again] = await Promise.all([ensurePrivateEngine(settings, say), ensurePrivateEngine(settings, say)]);
    expect(said).toEqual(['Starting Docker']);
    expect(again).toMatchObject({ endpoint: engine.endpoint, buildNetwork: 'host' });

    image = await ensureBaseImage(engine, { ...settings, baseImage: `127.0.0.1:${await closedPort()}/base:1` }, say);
    expect(said).toContainEqual(expect.stringContaining('No registry gave it'));
    expect(await outputOf(engine, image, 'echo hello')).toBe('hello\n');
  });

  test('comes back from kill -9 with its images', async () => {
    await killHard(dockerServer, settings);
    expect(await outputOf(await ensurePrivateEngine(settings, quiet), image, 'echo again')).toBe('again\n');
  });

  test('leaves no container or mount when stopped, even after kill -9', async () => {
    const { docker, endpoint } = await ensurePrivateEngine(settings, quiet);
    const container = await docker.createContainer({
      Image: image,
      Cmd: ['sleep', '600'],
      HostConfig: { NetworkMode: 'host', Init: true },
    });
    await container.start();
    const orphan = identify((await container.inspect()).State.Pid);
    await killHard(dockerServer, settings);
    expect(isAlive(orphan)).toBe(true);

    expect(await stopServices(settings)).toEqual(['Docker']);
    expect(isAlive(orphan)).toBe(false);
    const mounts = await readFile('/proc/self/mounts', 'utf8');
    expect(mounts).not.toContain(parent);
    expect(mounts).not.toContain(/taskmill-\w+/.exec(endpoint)![0]);
  });
}
