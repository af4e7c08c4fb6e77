import { expect, onTestFinished, test } from 'vitest';
import { EXAMPLES } from '../../ecosystems/erlang/examples.ts';
import { useFolders } from '../support/folders.ts';
import { squash } from '../support/library.ts';
import { docker, inImage, useDatabase } from '../support/services.ts';
import { collectFolders, exported, uniqueName } from '../support/taskmill.ts';

const { newRepository } = useFolders();
const db = await useDatabase();

test('a rebuild gets the lockfile that the first build wrote in the task layer', async () => {
  const name = uniqueName('locked');
  const { files, change } = EXAMPLES.eunit!;
  const repository = await newRepository();
  await repository.commit('Start', { ...files, name });
  await squash(repository, 2, change);
  await collectFolders(name, { 'example/lib': repository });
  const { image } = await db.environment.findFirstOrThrow({ where: { candidate: { collection: { name } } } });

  const first = await inImage(image, 'cat rebar.lock');
  const stored = `${first}% ${name}\n`;
  await db.blob.updateMany({ where: { content: Buffer.from(first) }, data: { content: Buffer.from(stored) } });
  onTestFinished(async () => {
    await db.blob.updateMany({ where: { content: Buffer.from(stored) }, data: { content: Buffer.from(first) } });
  });
  await docker('rmi', ...(JSON.parse(await docker('inspect', '--format={{json .RepoTags}}', image)) as string[]));
  await exported(name, 'swe-bench');
  expect(await inImage(image, 'cat rebar.lock; git status --short')).toBe(stored);
});
