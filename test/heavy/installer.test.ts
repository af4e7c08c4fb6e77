import { expect, test } from 'vitest';
import { useFolders } from '../support/folders.ts';
import { squash } from '../support/library.ts';
import { configFile, inTurn, useModels } from '../support/model-endpoint.ts';
import { collectFolders, list, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const programOf = (file: string) => ({ runner: 'program', argv: ['ruby', file], targets: [file] });
const tests = ['test/one_test.rb', 'test/twice_test.rb'].map(programOf);

const { model, answered } = await useModels({
  installer: (heard) =>
    inTurn(
      heard,
      { say: { reasoning: '', recipe: { tests } } },
      { say: { reasoning: '', recipe: { toolchainPackage: 'ruby', toolchainVersion: '3.3', tests } } },
    ),
});

test('the installer builds a language that no rule covers', async () => {
  const [name, repository] = [uniqueName('installer'), await newRepository()];
  const checking = (n: number) => `require_relative '../lib/twice'\nexit twice(${n}) == ${2 * n}\n`;
  await repository.commit('Start', {
    'lib/twice.rb': 'def twice(n) = n + 2\n',
    ...{ 'test/one_test.rb': checking(2), 'test/twice_test.rb': checking(2) },
  });
  await squash(repository, 2, { 'lib/twice.rb': 'def twice(n) = n * 2\n', 'test/twice_test.rb': checking(3) });
  const config = await configFile(newFolder(), { models: { installer: model('installer') } });
  await collectFolders(name, { 'example/ruby': repository }, '--config', config);

  expect(answered('installer')[1]?.last).toContain('give a toolchainPackage');
  expect(await list(name)).toMatchObject([
    { outcome: 'accepted', flags: ['model-written-recipe'], failToPass: [expect.stringContaining('twice_test.rb')] },
  ]);
});
