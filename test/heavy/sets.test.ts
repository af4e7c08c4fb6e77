import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { useFolders } from '../support/folders.ts';
import { feature, LIBRARY, squash } from '../support/library.ts';
import { writeRows } from '../support/patches.ts';
import {
  collectFolders,
  endings,
  exported,
  funnel,
  json,
  list,
  succeed,
  taskmill,
  uniqueName,
} from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const name = uniqueName('sets');
const [a, b] = [await newRepository(), await newRepository()];
const folders = { 'example/a': a, 'example/b': b };
/** Long enough to be known in another repository. */
const LONG_FIX = { ...feature('f2'), 'src/long.js': `module.exports = '${'long '.repeat(30)}';\n` };

beforeAll(async () => {
  for (const repository of [a, b]) await repository.commit('Start', LIBRARY);
  await squash(a, 2, LONG_FIX);
  await squash(b, 3);
  await collectFolders(name, folders);
});

async function harvested(repos: Record<string, typeof a>, exclude: string) {
  const other = uniqueName('excluding');
  await collectFolders(other, repos, '--through', 'harvest', '--exclude', exclude);
  return { other, rows: await list(other), stages: await funnel(other) };
}

test('--exclude keeps out a collection, and --forget-exclusions lets it in again', async () => {
  const { other, rows } = await harvested(folders, name);
  expect(endings(rows)).toEqual({ 2: 'excluded', 3: 'excluded' });
  expect(rows[0]?.detail).toBe(`example__a-2 in ${name} has the same pull request example/a#2`);
  await collectFolders(other, folders, '--through', 'harvest', '--forget-exclusions');
  expect(endings(await list(other))).toEqual({ 2: 'held-by-through', 3: 'held-by-through' });
});

test('--exclude keeps out a list of repositories, and a row that has only the issue in common', async () => {
  const repositories = join(newFolder(), 'repositories.txt');
  await writeFile(repositories, 'Example/A\r\n');
  expect((await harvested(folders, repositories)).stages.screen).toMatchObject({
    passed: 1,
    rejected: { excluded: 1 },
  });
  const dataset = await writeRows(newFolder(), [{ instance_id: 'example__b-77', issue_numbers: ['1003'] }]);
  expect(endings((await harvested(folders, dataset)).rows)).toEqual({ 2: 'held-by-through', 3: 'excluded' });
});

test("--exclude knows a dataset's patch in a fork, under another number", async () => {
  const [fork, dataset] = [await newRepository(), join(newFolder(), 'tasks.parquet')];
  await fork.commit('Start', LIBRARY);
  await squash(fork, 50, LONG_FIX);
  await succeed(['export', name, '--format', 'multi-swe-bench', '--out', dataset]);
  const { rows } = await harvested({ 'other/fork': fork }, dataset);
  expect(rows).toMatchObject([{ reason: 'excluded', detail: 'example__a-2 in tasks.parquet has the same patch' }]);
});

test('a split shares no repository with the rest, and stays as it is when the collection grows', async () => {
  const draw = () => json<{ tasks: string[]; withheld: number; rest: number }>(['split', name, 'held', '--size', '1']);
  const before = await draw();
  await squash(a, 4);
  await squash(b, 5);
  await collectFolders(name, folders);
  expect(await draw()).toMatchObject({ tasks: before.tasks, withheld: 1, rest: 2 });

  const rest = await exported<{ repo: string }>(name, 'swe-bench');
  const other = before.tasks[0] === 'example__a-2' ? 'example/b' : 'example/a';
  expect(rest.map(({ repo }) => repo)).toEqual([other, other]);
  const held = await succeed(['export', name, '--format', 'swe-bench', '--split', 'held', '--out', '-']);
  expect(JSON.parse(held)).toMatchObject({ instance_id: before.tasks[0] });
  const { exitCode, stderr } = await taskmill(['split', name, 'held', '--size', '2']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('--redraw')]);
});
