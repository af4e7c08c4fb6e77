import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { packageFile } from '../../infra/package-files.ts';
import { ensurePostgres, ensureTemporal } from '../../infra/services/index.ts';
import { temporalProgram } from '../../infra/services/temporal-program.ts';
import { composeConfig } from '../harnesses/install.ts';
import { closedPort, scratchHome } from '../infra/scratch.ts';
import { useFolders } from '../support/folders.ts';
import { startGitHub } from '../support/github/server.ts';
import { mixedRepository } from '../support/hosted.ts';
import { startLab } from '../support/lab.ts';
import { LIBRARY, squash } from '../support/library.ts';
import { docker, quietly, testEngine, trustingBaseImage } from '../support/services.ts';
import { json, PATIENTLY, succeed } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const { settings: server } = await scratchHome();

const { endpoint, buildNetwork, baseImage } = await testEngine();
const trusting = await trustingBaseImage(newFolder());
const build = (...args: string[]) => docker('build', '--quiet', `--network=${buildNetwork}`, ...args);
const image = await build(
  ...[`--file=${packageFile('infra/worker.Dockerfile')}`, `--build-arg=BASE_IMAGE=${trusting}`, packageFile()],
);
afterAll(() => docker('rmi', image));

test('the worker image finishes a detached collection, and serves its metrics', async () => {
  const github = await startGitHub({ repositories: [await mixedRepository('acme/one', await newRepository(), 2)] });
  onTestFinished(() => github.close());
  const [temporal, url] = [await ensureTemporal(server, quietly), await ensurePostgres(server, quietly)];
  const shared = {
    ...{ DATABASE_URL: url, GITHUB_API_URL: github.url, GITHUB_TOKEN: github.token },
    ...{ TEMPORAL_ADDRESS: temporal.address, TEMPORAL_API_KEY: temporal.apiKey ?? '', TEMPORAL_TLS: 'false' },
  };
  const sockets = new URL(url).searchParams.get('host')!;
  const metrics = `127.0.0.1:${await closedPort()}`;
  const worker = await docker(
    ...['run', '--detach', '--init', '--network=host', `--env=TASKMILL_BASE_IMAGE=${baseImage}`],
    ...[`--volume=${endpoint.replace('unix://', '')}:/var/run/docker.sock`, `--volume=${sockets}:${sockets}`],
    ...Object.entries(shared).map(([name, value]) => `--env=${name}=${value}`),
    ...[image, 'worker', '--metrics', metrics],
  );
  onTestFinished(async () => {
    await docker('rm', '--force', '--volumes', worker);
  });

  await succeed(['collect', 'image', '--language', 'typescript', '--repeats', '1', '--detach'], shared);
  const status = async () =>
    (await json<{ collections: [{ state: string }] }>(['status', 'image'], shared)).collections[0];
  await vi.waitUntil(async () => (await status()).state === 'finished', { ...PATIENTLY, interval: 5000 });
  expect(await status()).toMatchObject({ accepted: 2, errored: 0 });
  expect(await (await fetch(`http://${metrics}/metrics`)).text()).toMatch(/^taskmill_stage_endings_total\{.*"filter"/m);
});

/** As the official image starts, with the variables that the compose file sets. */
const START_POSTGRES = `data=/var/lib/postgresql/data
chown nobody $data
as_nobody() { setpriv --reuid=nobody --regid=nogroup --clear-groups "$@"; }
echo "$POSTGRES_PASSWORD" > /tmp/password
as_nobody initdb -D $data --username="$POSTGRES_USER" --pwfile=/tmp/password --encoding=UTF8
echo 'host all all all scram-sha-256' >> $data/pg_hba.conf
echo "CREATE DATABASE $POSTGRES_USER" | as_nobody postgres --single -D $data postgres
as_nobody postgres -D $data -c 'listen_addresses=*' "$@"`;

/** Images of the servers' own programs from conda-forge, as no registry need be in reach. */
async function serverImages(): Promise<Record<string, string>> {
  const folder = newFolder();
  await copyFile(await temporalProgram(server, quietly), join(folder, 'temporal'));
  await writeFile(join(folder, 'start.sh'), START_POSTGRES);
  async function imageOf(...steps: string[]): Promise<string> {
    await writeFile(join(folder, 'Dockerfile'), [`FROM ${trusting}`, ...steps].join('\n'));
    const id = await build(folder);
    onTestFinished(async () => {
      await docker('rmi', id);
    });
    return id;
  }
  return {
    'postgres:17': await imageOf(
      'RUN micromamba create -y -q -p /opt/pg -c conda-forge postgresql=17 && rm -rf /opt/conda/pkgs',
      'ENV PATH=/opt/pg/bin:$PATH',
      'COPY start.sh /',
      'ENTRYPOINT ["bash", "-e", "/start.sh"]',
    ),
    'temporalio/temporal:latest': await imageOf('COPY temporal /usr/local/bin/', 'ENTRYPOINT ["temporal"]'),
  };
}

test('the compose file starts its servers and a worker, which finish a collection', async () => {
  const images = { ...(await serverImages()), 'taskmill-worker': image };
  const lab = await startLab({ hasBridge: true });
  onTestFinished(() => lab.close());
  const env = { DOCKER_HOST: lab.endpoint, DOCKER_CONFIG: await composeConfig(server, newFolder()) };
  const inLab = execa({ env: { ...env, POSTGRES_PASSWORD: 'secret' } });
  await execa('docker', ['--host', endpoint, 'save', ...Object.values(images)], { buffer: false }).pipe(
    inLab('docker', ['load']),
  );
  for (const [name, id] of Object.entries(images)) await inLab('docker', ['tag', id, name]);

  // The lab reaches no registry, so the worker builds on the tests' own engine.
  const override = join(newFolder(), 'override.json');
  const volumes = [`${endpoint.replace('unix://', '')}:/var/run/docker.sock`];
  await writeFile(override, JSON.stringify({ services: { worker: { volumes } } }));
  const files = ['--file', packageFile('infra/compose.yml'), '--file', override];
  const compose = async (...args: string[]) => (await inLab('docker', ['compose', ...files, ...args])).stdout;
  const inWorker = (...args: string[]) => compose('exec', '-T', 'worker', ...args);
  onTestFinished(async () => {
    await compose('down', '--volumes');
  });
  await compose('up', '--detach', '--no-build', '--wait');

  const repository = await newRepository();
  await repository.commit('Start', LIBRARY);
  await squash(repository, 2);
  // With the toolchain built here, the worker needs none of this machine's certificates.
  await succeed(['collect', 'warm', '--repo', `example/lib=${repository.folder}`, '--through', 'environment'], {
    TASKMILL_HOME: server.home,
  });
  await squash(repository, 3);
  await compose('cp', repository.folder, 'worker:/var/lib/taskmill/lib');
  await inWorker('taskmill', 'collect', 'composed', '--repo', 'example/lib=/var/lib/taskmill/lib', '--detach');
  const status = async () =>
    (JSON.parse(await inWorker('taskmill', 'status', '--json')) as { collections: [{ state: string }] }).collections[0];
  await vi.waitUntil(async () => (await status()).state === 'finished', { ...PATIENTLY, interval: 5000 });
  expect(await status()).toMatchObject({ accepted: 2, errored: 0 });
});
