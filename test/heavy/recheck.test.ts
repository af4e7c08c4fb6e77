// Tasks that another grader validated, and settings that change within an attempt.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { GRADER_VERSION } from '../../core/grading/contract.ts';
import { openTaskmill } from '../../library/index.ts';
import { useFolders } from '../support/folders.ts';
import { LIBRARY, squash } from '../support/library.ts';
import { useDatabase } from '../support/services.ts';
import { collectFolders, endings, funnel, list, details, succeed, taskmill, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const db = await useDatabase();
const name = uniqueName('recheck');
const repository = await newRepository();

beforeAll(async () => {
  await repository.commit('Start', LIBRARY);
  for (const number of [2, 3, 4]) await squash(repository, number);
  await collectFolders(name, { 'example/lib': repository });
});

/** Makes a task one that an earlier grader accepted with these lists. */
function backdate(number: number, lists: { failToPass?: string[]; passToPass?: string[] } = {}) {
  const where = { candidate: { number, collection: { name } } };
  return db.verdict.updateMany({ where, data: { ...lists, graderVersion: GRADER_VERSION - 1 } });
}

test('an export checks them once, and leaves out one that the reference patch no longer resolves', async () => {
  await backdate(2);
  await backdate(3, { passToPass: ['test/one.test.js > had another name'] });
  const args = ['export', name, '--format', 'swe-bench', '--out', '-'];
  const { stdout, stderr } = await taskmill(args);
  expect(stdout.match(/(?<="instance_id":")[^"]+/g)).toEqual(['example__lib-4', 'example__lib-2']);
  expect(stderr).toMatch(/Checking 2 tasks[^]*checked \d of 2[^]*Left out example__lib-3.*had another name/);
  expect(await taskmill(args)).toMatchObject({ stdout, stderr: '' });
  expect((await funnel(name)).filter).toMatchObject({ passed: 2, rejected: { 'recheck-failed': 1 } });
});

test('neither evaluate nor the library gives a grade on one that an empty patch resolves', async () => {
  const lists = { failToPass: ['test/one.test.js > is one'], passToPass: [] };
  await Promise.all([backdate(2, lists), backdate(4, lists)]);
  const { stdout, stderr } = await taskmill([
    'evaluate',
    name,
    '--predictions',
    'empty',
    '--id',
    'example__lib-2',
    '--json',
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ resolved: [], errored: ['example__lib-2'] });
  expect(stderr).toContain('1 task from another grader still to check');

  const library = await openTaskmill({ env: { ...process.env, TASKMILL_HOME: inject('home') } });
  onTestFinished(() => library.close());
  await expect(library.grade(name, 'example__lib-4', '')).rejects.toThrow('an empty patch resolves it');

  await succeed(['retry', name, '--reason', 'recheck-failed']);
  expect(endings(await list(name))).toEqual({ 2: 'accepted', 3: 'accepted', 4: 'accepted' });
});

test('resume --config tries a new override, and runs again under new limits', async () => {
  const other = uniqueName('resume');
  async function configOf(text: string): Promise<string> {
    const path = join(newFolder(), 'config.yml');
    await writeFile(path, text);
    return path;
  }
  const preparing = (run: string) => configOf(`recipes: [{ repo: example/lib, prepare: ['${run}'] }]`);
  /** As if the command had been killed just before it stored the stage's result. */
  const interruptAt = (stage: string) =>
    db.candidate.updateMany({
      where: { collection: { name: other } },
      data: { stage, outcome: 'pending', reason: null, cause: null },
    });

  await collectFolders(other, { 'example/lib': repository }, '--pr', '2', '--config', await preparing('false'));
  expect(endings(await list(other))).toEqual({ 2: 'build-failed' });
  await interruptAt('environment');
  await succeed(['resume', other, '--config', await preparing('true')]);
  expect(endings(await list(other))).toEqual({ 2: 'accepted' });

  await interruptAt('test-run');
  await db.verdict.deleteMany({ where: { candidate: { collection: { name: other } } } });
  await succeed(['resume', other, '--config', await configOf('tests: { memoryMb: 1000 }')]);
  expect((await details(other, 'example__lib-2')).runs.filter(({ guarded }) => !guarded)).toHaveLength(6);
});
