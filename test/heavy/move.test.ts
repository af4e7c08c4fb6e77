import { execa } from 'execa';
import { expect, test } from 'vitest';
import { ensurePostgres } from '../../infra/services/index.ts';
import { scratchHome } from '../infra/scratch.ts';
import { useFolders } from '../support/folders.ts';
import { LIBRARY, squash } from '../support/library.ts';
import { quietly, testEngine } from '../support/services.ts';
import { exported, json, succeed, type Details } from '../support/taskmill.ts';

const { newRepository } = useFolders();
const [{ settings: laptop }, { settings: server }] = [await scratchHome(), await scratchHome()];

test('a collection that is moved as the manual says keeps its tasks, and goes on with the rest', async () => {
  const repository = await newRepository();
  await repository.commit('Start', LIBRARY);
  for (const number of [2, 3]) await squash(repository, number);
  const onLaptop = { DOCKER_HOST: (await testEngine()).endpoint, TASKMILL_HOME: laptop.home };
  const repo = `example/lib=${repository.folder}`;
  await succeed(['collect', 'web', '--repo', repo, '--repeats', '1', '--target-tasks', '1'], onLaptop);
  const runsOf = async (env: typeof onLaptop) => (await json<Details>(['show', 'web', 'example__lib-3'], env)).runs;
  const [[task], runs] = [await exported('web', 'swe-bench', onLaptop), await runsOf(onLaptop)];

  const serverUrl = await ensurePostgres(server, quietly);
  await execa('psql', [serverUrl, '--command', 'CREATE DATABASE moved']);
  const DATABASE_URL = serverUrl.replace('/taskmill?', '/moved?');
  await succeed(['cancel', 'web'], onLaptop);
  await execa('pg_dump', ['--no-owner', await ensurePostgres(laptop, quietly)]).pipe('psql', [DATABASE_URL]);

  const onServer = { ...onLaptop, TASKMILL_HOME: server.home, DATABASE_URL };
  await succeed(['collect', 'web', '--target-tasks', '2'], onServer);
  expect(await exported('web', 'swe-bench', onServer)).toEqual([
    task,
    expect.objectContaining({ instance_id: 'example__lib-2' }),
  ]);
  expect(await runsOf(onServer)).toEqual(runs);
});
