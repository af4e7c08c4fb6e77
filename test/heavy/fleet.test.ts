import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { describeEngine } from '../../clients/docker/connect.ts';
import { ensurePrivateEngine } from '../../infra/services/docker.ts';
import { dockerServer } from '../../infra/services/docker-server.ts';
import { ensurePostgres, ensureTemporal } from '../../infra/services/index.ts';
import { openDatabase } from '../../prisma/store/database.ts';
import { scratchHome } from '../infra/scratch.ts';
import { kill } from '../support/fault-run.ts';
import { useFolders } from '../support/folders.ts';
import { startGitHub } from '../support/github/server.ts';
import { saveHistories } from '../support/histories.ts';
import { mixedRepository } from '../support/hosted.ts';
import { containersOf, quietly, testEngine } from '../support/services.ts';
import { json, PATIENTLY, succeed, taskmill } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const [{ settings: server }, { settings: doomed }] = [await scratchHome(), await scratchHome()];

interface Status {
  collections: { state: string; accepted: number; errored: number }[];
  fleet: { host: string; state: string; moved: number; stranded: number }[];
}

test('two workers with two engines finish a collection, though one dies halfway', { timeout: 3_600_000 }, async () => {
  const repositories = [
    await mixedRepository('acme/one', await newRepository(), 12),
    await mixedRepository('acme/two', await newRepository(), 12),
  ];
  const github = await startGitHub({ repositories });
  onTestFinished(() => github.close());
  const [temporal, url] = [await ensureTemporal(server, quietly), await ensurePostgres(server, quietly)];
  const db = openDatabase(url);
  onTestFinished(() => db.$disconnect());
  const shared = {
    ...{ DATABASE_URL: url, GITHUB_API_URL: github.url, GITHUB_TOKEN: github.token },
    ...{ TEMPORAL_ADDRESS: temporal.address, TEMPORAL_API_KEY: temporal.apiKey ?? '', TEMPORAL_TLS: 'false' },
  };

  const engines = [await testEngine(), await ensurePrivateEngine(doomed, quietly)] as const;
  const { host: lostHost } = await describeEngine(engines[1]);
  const hosts = engines.map(({ endpoint }) => ({ ...shared, TASKMILL_HOME: newFolder(), DOCKER_HOST: endpoint }));
  // Each builds the toolchain first, or the quicker would have done all the work by the time that the other had.
  for (const [i, env] of hosts.entries())
    await succeed(['collect', `warm-${i}`, '--repo', 'acme/one', '--pr', '1', '--through', 'environment'], env);
  const workers = hosts.map((env) => taskmill(['worker', '--slots', '1'], env));
  onTestFinished(() => workers.forEach((worker) => worker.kill()));

  const config = join(newFolder(), 'config.yml');
  await writeFile(config, 'concurrency: { candidates: 3 }');
  await succeed(['collect', 'fleet', '--language', 'typescript', '--config', config, '--detach'], shared);
  const count = (where: object) => db.candidate.count({ where: { collection: { name: 'fleet' }, ...where } });
  await vi.waitUntil(
    async () =>
      (await count({ outcome: 'accepted' })) >= 6 &&
      (await count({ host: lostHost, stage: 'filter', outcome: 'pending' })) > 0,
    PATIENTLY,
  );
  expect(await count({ host: lostHost, outcome: 'accepted' })).toBeGreaterThan(0);
  expect(await count({ movedFrom: { not: null } })).toBe(0);
  workers[1]!.kill('SIGKILL');
  kill(dockerServer, doomed);

  const status = () => json<Status>(['status', 'fleet'], shared);
  await vi.waitUntil(async () => (await status()).collections[0]?.state === 'finished', {
    ...PATIENTLY,
    interval: 5000,
  });
  const { collections, fleet } = await status();
  console.info(await succeed(['status', 'fleet'], shared));
  expect(collections).toMatchObject([{ accepted: 12, errored: 0 }]);
  expect(fleet).toContainEqual(
    expect.objectContaining({ host: lostHost, state: 'lost', stranded: 0, moved: expect.toSatisfy(Boolean) }),
  );
  expect(await containersOf(engines[0], workers[0]!.pid)).toEqual([]);

  // Half of the images went with the dead host, and are built again.
  const graded = await json<{ resolved: string[] }>(['evaluate', 'fleet', '--predictions', 'gold'], hosts[0]);
  expect(graded.resolved).toHaveLength(12);
  const { id } = await db.collection.findUniqueOrThrow({ where: { name: 'fleet' } });
  if (process.env.TASKMILL_SAVE_HISTORIES) await saveHistories(server, id, process.env.TASKMILL_SAVE_HISTORIES);
});
