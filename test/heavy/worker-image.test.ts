import { expect, onTestFinished, test, vi } from 'vitest';
import { packageFile } from '../../infra/package-files.ts';
import { ensurePostgres, ensureTemporal } from '../../infra/services/index.ts';
import { closedPort, scratchHome } from '../infra/scratch.ts';
import { useFolders } from '../support/folders.ts';
import { startGitHub } from '../support/github/server.ts';
import { mixedRepository } from '../support/hosted.ts';
import { docker, quietly, testEngine, trustingBaseImage } from '../support/services.ts';
import { json, PATIENTLY, succeed } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const { settings: server } = await scratchHome();

test('the worker image finishes a detached collection, and serves its metrics', async () => {
  const { endpoint, buildNetwork, baseImage } = await testEngine();
  const image = await docker(
    ...['build', '--quiet', `--network=${buildNetwork}`, `--file=${packageFile('infra/worker.Dockerfile')}`],
    ...[`--build-arg=BASE_IMAGE=${await trustingBaseImage(newFolder())}`, packageFile()],
  );
  onTestFinished(async () => {
    await docker('rmi', image);
  });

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
