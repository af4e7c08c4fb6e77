import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Files } from '../../cli/demo/repository-writer.ts';
import { useFolders } from './folders.ts';
import { squash } from './library.ts';
import { collectFolders, endings, exported, list, uniqueName } from './taskmill.ts';

/** Gives a function that collects one pull request, and gives its ending and its image. Call it at the top of the file. */
export function useOneTask() {
  const { newFolder, newRepository } = useFolders();

  return async (base: Files, change: Files, recipe?: object) => {
    const repository = await newRepository();
    await repository.commit('Start', base);
    await squash(repository, 2, change);
    const config = join(newFolder(), 'config.json');
    await writeFile(config, JSON.stringify({ recipes: recipe ? [{ repo: 'example/lib', ...recipe }] : [] }));
    const name = uniqueName('later');
    await collectFolders(name, { 'example/lib': repository }, '--config', config);
    const ending = endings(await list(name))[2];
    const [row] = ending === 'accepted' ? await exported<{ image: string }>(name, 'swe-bench') : [];
    return { ending, image: row?.image ?? '' };
  };
}
