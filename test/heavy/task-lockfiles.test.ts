import { expect, onTestFinished, test } from 'vitest';
import { EXAMPLES } from '../../ecosystems/erlang/examples.ts';
import { useFolders } from '../support/folders.ts';
import { squash } from '../support/library.ts';
import { configFile } from '../support/model-endpoint.ts';
import { docker, inImage, useDatabase } from '../support/services.ts';
import { collectFolders, exported, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const db = await useDatabase();

test('a rebuild gets the lockfile that the first build wrote in the task layer', async () => {
  const name = uniqueName('locked');
  const { files, change } = EXAMPLES.eunit!;
  const repository = await newRepository();
  await repository.commit('Start', { ...files, name });
  await squash(repository, 2, change);
  // With no dependencies rebar3 writes no lockfile, so this step does as it would.
  const prepare = [`test -f rebar.lock || printf '[].\\n%% ${name}\\n' > rebar.lock`];
  const config = await configFile(newFolder(), { tests: { repeats: 1 }, recipes: [{ repo: 'example/lib', prepare }] });
  await collectFolders(name, { 'example/lib': repository }, '--config', config);
  const { image } = await db.environment.findFirstOrThrow({ where: { candidate: { collection: { name } } } });

  const first = await inImage(image, 'cat rebar.lock');
  const stored = `${first}% stored\n`;
  await db.blob.updateMany({ where: { content: Buffer.from(first) }, data: { content: Buffer.from(stored) } });
  onTestFinished(async () => {
    await db.blob.updateMany({ where: { content: Buffer.from(stored) }, data: { content: Buffer.from(first) } });
  });
  await docker('rmi', ...(JSON.parse(await docker('inspect', '--format={{json .RepoTags}}', image)) as string[]));
  await exported(name, 'swe-bench');
  expect(await inImage(image, 'cat rebar.lock; git status --short')).toBe(stored);
});
