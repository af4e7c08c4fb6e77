// No repair brings a package that no registry has, and each that is tried may cost a whole install.
import { scopeOf } from '../../../core/grading/suite.ts';
import type { Ecosystem } from '../../../ecosystems/ecosystem.ts';
import type { Setting } from '../../runs/run-grader.ts';
import { runState } from '../../runs/run-state.ts';
import { storedLockfiles } from './lockfiles.ts';
import { TOUCHED_ONLY } from './narrow.ts';
import { suiteFor, type RecipeSearch } from './search.ts';

/** The packages that the install left out, if they are all that keeps the touched tests from loading. */
export async function leftOutAndNeeded(
  search: RecipeSearch,
  ecosystem: Ecosystem,
  built: Pick<Setting, 'recipe' | 'image'>,
  log: string,
): Promise<string[]> {
  const { ctx } = search;
  const lockfiles = await storedLockfiles(ctx, built.recipe, 'dependencies');
  const missedIn = (text: string) => ecosystem.leftOutMissedIn?.(text, lockfiles) ?? [];
  if (missedIn(log).length === 0) return [];
  // The log may tell of other test files, which a task can do without.
  const scope = scopeOf(await suiteFor(search, ecosystem), TOUCHED_ONLY);
  return missedIn((await runState(ctx, { ...built, scope }, 'fix')).log);
}
