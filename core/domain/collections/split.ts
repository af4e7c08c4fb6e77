import { groupBy } from '../../util/groups.ts';
import { sha256 } from '../../util/hash.ts';

export const ALL_TASKS = 'all';
/** The name for the tasks of repositories that are in no split. */
export const UNSPLIT_TASKS = 'rest';
/** A task is easy for a model that resolves it in at least this many attempts, and fails in none. */
export const EASY_ATTEMPTS = 3;

export const companionOf = (split: string) => `${split}-easy`;

interface Drawable {
  id: string;
  repo: string;
  language: string;
}

/**
 * Draws `size` tasks, as evenly by language as they allow. A repository that gives one is taken out of the rest of the
 * collection, so repositories are taken whole while they fit.
 */
export function drawSplit<T extends Drawable>(tasks: readonly T[], size: number, seed: number): T[] {
  // Each name has a rank of its own, so neither the order of the tasks nor their neighbours can change it.
  const shuffled = <Item>(groups: Map<string, Item>) =>
    [...groups]
      .map(([name, item]) => ({ rank: sha256(`${seed}/${name.toLowerCase()}`), item }))
      .sort((a, b) => (a.rank < b.rank ? -1 : 1))
      .map(({ item }) => item);

  const ordered = shuffled(new Map(tasks.map((task) => [task.id, task])));
  const languages = shuffled(groupBy(ordered, ({ language }) => language));
  const drawn: T[] = [];
  // Smallest first, so that what a small language cannot fill goes to the others.
  for (const [index, own] of languages.toSorted((a, b) => a.length - b.length).entries()) {
    let wanted = Math.min(own.length, Math.floor((size - drawn.length) / (languages.length - index)));
    const tooLarge: T[][] = [];
    for (const repository of shuffled(groupBy(own, ({ repo }) => repo))) {
      if (repository.length > wanted) {
        tooLarge.push(repository);
        continue;
      }
      drawn.push(...repository);
      wanted -= repository.length;
    }
    drawn.push(...(tooLarge.toSorted((a, b) => a.length - b.length)[0] ?? []).slice(0, wanted));
  }
  return drawn;
}
