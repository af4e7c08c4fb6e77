import { join } from 'node:path';
import { RepositoryWriter } from '../../../cli/demo/repository-writer.ts';
import type { Example } from '../../../ecosystems/shared/example.ts';
import { squash } from '../library.ts';
import { EXAMPLES_DATE } from './index.ts';

/** Writes an example as a git repository in which its change is pull request 2. */
export async function writeExample(folder: string, { files, change, submodules = {} }: Example): Promise<void> {
  const repository = await RepositoryWriter.create(folder, EXAMPLES_DATE);
  for (const [path, contents] of Object.entries(submodules)) {
    const submodule = await RepositoryWriter.create(join(repository.folder, path), EXAMPLES_DATE);
    await submodule.commit('Start', contents);
  }
  const declared = Object.keys(submodules).map((path) => `[submodule "${path}"]\npath = ${path}\nurl = ../${path}\n`);
  await repository.commit('Start', { ...files, ...(declared.length > 0 && { '.gitmodules': declared.join('') }) });
  await repository.git('submodule', 'absorbgitdirs');
  await squash(repository, 2, change);
}
