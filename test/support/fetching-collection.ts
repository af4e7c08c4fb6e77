import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { useFolders } from './folders.ts';
import { LIBRARY, squash } from './library.ts';

/** A call of `collect` whose build fetches a package afresh, and then prints all that it was told and saves it in /opt. */
export async function fetchingCollection(
  name: string,
  { newFolder, newRepository }: ReturnType<typeof useFolders>,
): Promise<string[]> {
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
