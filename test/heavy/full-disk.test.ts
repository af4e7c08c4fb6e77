import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { IMAGE_LABEL } from '../../core/image/layers.ts';
import { canUseApt } from '../../infra/programs.ts';
import { folderOf } from '../../infra/services/daemon.ts';
import { ensurePrivateEngine } from '../../infra/services/docker.ts';
import { dockerServer } from '../../infra/services/docker-server.ts';
import type { Pruned } from '../../operations/prune.ts';
import { scratchHome } from '../infra/scratch.ts';
import { mountDisk } from '../support/disk.ts';
import { useFolders } from '../support/folders.ts';
import { LIBRARY, squash } from '../support/library.ts';
import { quietly } from '../support/services.ts';
import { endings, json, list, succeed, taskmill, uniqueName } from '../support/taskmill.ts';

const MB = 2 ** 20;
const { newFolder, newRepository } = useFolders();
const { settings } = await scratchHome();

const name = uniqueName('full-disk');
const repository = await newRepository();
await repository.commit('Start', LIBRARY);
await squash(repository, 2);

// It takes root to give an engine a disk of its own. Anywhere else, the only disk to fill would be the developer's.
if (canUseApt()) test('a disk that fills during a build is a fault, and resume finishes after prune', fillDisk);
else {
  test('a build that finds no space is a fault', async () => {
    const config = join(newFolder(), 'config.yml');
    await writeFile(config, 'recipes: [{ repo: example/lib, prepare: [echo > /dev/full] }]');
    await taskmill(['collect', name, '--repo', `example/lib=${repository.folder}`, '--config', config]);
    expect(endings(await list(name))).toEqual({ 2: 'disk-full' });
  });
}

async function fillDisk(): Promise<void> {
  await repository.commit('Add data', { 'data.bin': randomBytes(20 * MB) });
  await squash(repository, 3);

  const disk = await mountDisk(settings, folderOf(dockerServer, settings), 4);
  const env = { DOCKER_HOST: (await ensurePrivateEngine(settings, quietly)).endpoint };
  const collect = ['collect', name, '--repo', `example/lib=${repository.folder}`, '--repeats', '1', '--pr'];
  await succeed([...collect, '2'], env);

  const [stale, archive] = [newFolder(), join(newFolder(), 'stale.tar')];
  await writeFile(join(stale, 'filler'), Buffer.alloc(300 * MB));
  await execa('tar', ['-cf', archive, 'filler'], { cwd: stale });
  await execa('docker', ['import', `--change=LABEL ${IMAGE_LABEL}=true`, archive, 'taskmill/dependencies:stale'], {
    env,
  });
  await disk.leaveFree(10 * MB);

  const { exitCode } = await taskmill([...collect, '3'], env);
  expect([exitCode, endings(await list(name))]).toEqual([1, { 2: 'accepted', 3: 'disk-full' }]);

  expect((await json<Pruned>(['prune'], env)).images).toEqual(['taskmill/dependencies:stale']);
  await succeed(['resume', name], env);
  expect(endings(await list(name))).toEqual({ 2: 'accepted', 3: 'accepted' });
}
