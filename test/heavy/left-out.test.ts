import { expect, test } from 'vitest';
import { useFolders } from '../support/folders.ts';
import { feature, LIBRARY, squash, testOf } from '../support/library.ts';
import { collectFolders, details, endings, list, uniqueName } from '../support/taskmill.ts';

const { newRepository } = useFolders();
const ABSENT = '@taskmill-examples/never-published';

test('one recipe is tried if the touched tests need a package that no registry has, and other tests may lack it', async () => {
  const manifest = { scripts: { test: 'node --test', build: 'node -v' }, devDependencies: { [ABSENT]: '1.0.0' } };
  const repository = await newRepository();
  await repository.commit('Start', { ...LIBRARY, 'package.json': JSON.stringify(manifest) });
  await squash(repository, 2, { ...feature('a'), 'test/a.test.js': testOf(`require('${ABSENT}');`) });
  await squash(repository, 3);
  const name = uniqueName('left-out');
  await collectFolders(name, { 'example/lib': repository });

  expect(endings(await list(name))).toEqual({ 2: 'no-tests-found', 3: 'accepted' });
  expect((await details(name, 'example__lib-2')).builds).toMatchObject([{ cause: 'package-left-out' }]);
});
