import { expect, test } from 'vitest';
import type { Files } from '../../cli/demo/repository-writer.ts';
import { useFolders } from '../support/folders.ts';
import { feature, LIBRARY, testOf } from '../support/library.ts';
import { patchAt, writeRows } from '../support/patches.ts';
import { funnel, json, succeed, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();

test('each published row gets the finding that its runs show', async () => {
  const repository = await newRepository();
  const base = await repository.commit('Start', LIBRARY);
  const row = async (number: number, fix: Files, tests: Files, failToPass: string[]) => ({
    ...{ instance_id: `example__lib-${number}`, repo: 'example/lib', base_commit: base, problem_statement: 'A bug' },
    ...{ patch: await patchAt(repository, base, fix), test_patch: await patchAt(repository, base, tests) },
    ...{ FAIL_TO_PASS: JSON.stringify(failToPass), PASS_TO_PASS: '["is one"]' },
  });
  const [code, tests] = Object.entries(feature('f')).map(([path, text]) => ({ [path]: text })) as [Files, Files];
  const sound = await row(1, code, tests, ['f']);
  const raw = await row(6, { ...code, 'src/i.js': 'i' }, tests, []);
  const rows = [
    sound,
    await row(2, { 'src/g.js': 'g' }, { 'test/g.test.js': testOf("test('g', () => {});") }, ['g']),
    await row(3, { 'src/f.js': 'module.exports = 0;' }, tests, ['f']),
    await row(4, { ...code, 'src/h.js': 'h' }, tests, ['f', 'is one']),
    { ...sound, instance_id: 'example__lib-5', base_commit: 'f'.repeat(40) },
    {
      org: 'example',
      repo: 'lib',
      number: 6,
      base: { sha: base },
      fix_patch: raw.patch,
      test_patch: raw.test_patch,
    },
    sound,
  ];
  const name = uniqueName('revalidate');
  const source = ['--dataset', await writeRows(newFolder(), rows), '--repo', `example/lib=${repository.folder}`];
  const args = ['revalidate', name, ...source, '--repeats', '1'];

  expect(await json(args)).toMatchObject({
    sound: ['example__lib-1', 'example__lib-6'],
    passWithNoChange: ['example__lib-2'],
    failWithOwnPatch: ['example__lib-3'],
    notFlipping: ['example__lib-4'],
    notChecked: ['example__lib-5'],
    duplicates: ['example__lib-1'],
  });
  expect((await funnel(name)).harvest).toMatchObject({ entered: 6, rejected: { 'no-base': 1 } });
  expect(await succeed(args)).toMatch(/2 of 6 tasks sound[^]*1 list tests that do not flip\n +example__lib-4: is one/);
});
