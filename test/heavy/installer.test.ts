import { expect, test } from 'vitest';
import { useFolders } from '../support/folders.ts';
import { squash } from '../support/library.ts';
import { configFile, inTurn, useModels } from '../support/model-endpoint.ts';
import { collectFolders, list, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const programOf = (file: string) => ({ runner: 'program', argv: ['perl', file], targets: [file] });
const tests = ['test/one.t', 'test/twice.t'].map(programOf);

const { model, answered } = await useModels({
  installer: (heard) =>
    inTurn(
      heard,
      { say: { reasoning: '', recipe: { tests } } },
      { say: { reasoning: '', recipe: { toolchainPackage: 'perl', toolchainVersion: '5.32', tests } } },
    ),
});

test('the installer builds a language that no rule covers', async () => {
  const [name, repository] = [uniqueName('installer'), await newRepository()];
  const checking = (n: number) => `require './lib/twice.pl';\nexit(twice(${n}) != ${2 * n});\n`;
  await repository.commit('Start', {
    'lib/twice.pl': 'sub twice { $_[0] + 2 }\n1;\n',
    ...{ 'test/one.t': checking(2), 'test/twice.t': checking(2) },
  });
  await squash(repository, 2, { 'lib/twice.pl': 'sub twice { $_[0] * 2 }\n1;\n', 'test/twice.t': checking(3) });
  const config = await configFile(newFolder(), { models: { installer: model('installer') } });
  await collectFolders(name, { 'example/perl': repository }, '--config', config);

  expect(answered('installer')[1]?.last).toContain('give a toolchainPackage');
  expect(await list(name)).toMatchObject([
    { outcome: 'accepted', flags: ['model-written-recipe'], failToPass: [expect.stringContaining('twice.t')] },
  ]);
});
