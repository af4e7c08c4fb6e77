import { afterAll, expect, test } from 'vitest';
import { startCompany } from '../support/company.ts';
import { fetchingCollection } from '../support/fetching-collection.ts';
import { useFolders } from '../support/folders.ts';
import { inBuild } from '../support/online.ts';
import { rootImage, testEngine } from '../support/services.ts';
import { endings, funnel, list, succeed, taskmill, uniqueName } from '../support/taskmill.ts';

const folders = useFolders();
const company = await startCompany(folders.newFolder());
afterAll(() => company.close());

test('a proxy that refuses is a fault and no failed build, doctor says so, and resume goes on through one that does not', async () => {
  // Without these two images, doctor would not get as far as the registries.
  await rootImage();
  await inBuild(await testEngine(), 'true');
  const name = uniqueName('proxy');
  expect((await taskmill(await fetchingCollection(name, folders), company.withRefusingProxy)).exitCode).toBe(1);
  expect((await funnel(name)).environment).toMatchObject({ rejected: {}, errored: { 'registry-error': 1 } });
  const { exitCode, stdout } = await taskmill(['doctor'], company.withRefusingProxy);
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/FAIL +registries +A build cannot reach .*npm .*407/)]);

  await succeed(['resume', name], company.withProxy);
  expect(endings(await list(name))).toEqual({ 2: 'held-by-through' });
  expect(company.served.proxy).toContain('registry.npmjs.org');
});
