import { realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { glob } from 'tinyglobby';
import { UsageError } from '../../core/domain/errors.ts';
import type { RepositorySpec } from '../../core/domain/repositories/repository.ts';
import { abridged } from '../../core/util/text.ts';

/** Finds each repository in a folder of git copies, as `owner/name`, `owner__name`, `owner+name` or `name`. */
export async function findCopies(folder: string, names: readonly string[]): Promise<RepositorySpec[]> {
  const marks = await glob(['*/{.git,HEAD}', '*/*/{.git,HEAD}'], {
    cwd: folder,
    onlyFiles: false,
    expandDirectories: false,
    dot: true,
  });
  const copies = marks.map((mark) => dirname(mark)).filter((path) => !path.endsWith('/.git'));
  const partsOf = (path: string) =>
    path
      .toLowerCase()
      .replace(/\.git(?=\/|$)/g, '')
      .replace(/__|\+/, '/');
  const placesOf = (name: string) => {
    const named = copies.filter((path) => `${partsOf(path)}/`.startsWith(`${name.toLowerCase()}/`));
    const bare = name.toLowerCase().replace(/.*\//, '');
    const isOnlyOne = names.filter((other) => other.toLowerCase().endsWith(`/${bare}`)).length === 1;
    return named.length > 0 ? named : copies.filter((path) => isOnlyOne && partsOf(path) === bare);
  };

  const absent = names.filter((name) => placesOf(name).length === 0);
  if (absent.length > 0) {
    throw new UsageError(
      `${folder} has no git copy of ${abridged(absent)}. Put each in a folder named owner/name or owner__name.`,
    );
  }
  return Promise.all(
    names.map(async (name) => {
      const [place = '', other] = placesOf(name).sort();
      if (other) throw new UsageError(`${folder} has two copies of ${name}, in ${place} and ${other}. Keep one.`);
      return { name, folder: await realpath(join(folder, place)) };
    }),
  );
}
