import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startCompany } from '../support/company.ts';
import { useFolders } from '../support/folders.ts';
import { LIBRARY, squash } from '../support/library.ts';
import { docker, inImage } from '../support/services.ts';
import { endings, funnel, list, succeed, taskmill, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const company = await startCompany(newFolder());
afterAll(() => company.close());

/** Each has a dependency layer of its own, which also writes down and prints all that it was told. */
async function collect(name: string): Promise<string[]> {
  const repository = await newRepository();
  const manifest = { scripts: { test: 'node --test' }, devDependencies: { ms: '2.1.3' } };
  await repository.commit('Start', { ...LIBRARY, 'package.json': JSON.stringify(manifest) });
  await squash(repository, 2);
  const config = join(newFolder(), 'config.json');
  const install = ['npm install --fetch-retries 0 --cache /tmp/npm', `env | tee /opt/${name}`];
  await writeFile(config, JSON.stringify({ recipes: [{ repo: 'example/lib', install }] }));
  return [
    'collect',
    name,
    '--through',
    'environment',
    '--config',
    config,
    '--repo',
    `example/lib=${repository.folder}`,
  ];
}

test("a build uses a mirror with its login and the company's authority, and neither stays in the image or log", async () => {
  const name = uniqueName('mirror');
  await succeed(await collect(name), company.withMirror);
  expect(company.served.mirror).toContain('registry.npmjs.org');

  const image = (await list(name))[0]!.image!;
  const written = await inImage(
    image,
    `cat /opt/${name} /etc/ssl/certs/ca-certificates.crt; grep -r . /run /root /testbed`,
  );
  expect(written).toContain('GOPROXY=https://xxxx');
  const told = [written, await docker('inspect', image), await docker('history', '--no-trunc', image)];
  told.push(await succeed(['show', name, 'example__lib-2', '--log', 'build']));
  expect(company.secrets.filter((secret) => told.join().includes(secret))).toEqual([]);
});

test('a proxy that refuses is a fault and no failed build, doctor says so, and resume goes on through one that does not', async () => {
  const name = uniqueName('proxy');
  expect((await taskmill(await collect(name), company.withRefusingProxy)).exitCode).toBe(1);
  expect((await funnel(name)).environment).toMatchObject({ rejected: {}, errored: { 'registry-error': 1 } });
  const { exitCode, stdout } = await taskmill(['doctor'], company.withRefusingProxy);
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/FAIL +registries +A build cannot reach .*npm .*407/)]);

  await succeed(['resume', name], company.withProxy);
  expect(endings(await list(name))).toEqual({ 2: 'held-by-through' });
  expect(company.served.proxy).toContain('registry.npmjs.org');
});
