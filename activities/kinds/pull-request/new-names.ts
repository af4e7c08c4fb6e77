import { namesSharedByPatches } from '../../../core/domain/tasks/new-names.ts';
import type { CandidateContext } from '../../context.ts';

/** The names that the tests use, that the fix introduces, and that no file of the base has. */
export async function findNewNames(ctx: CandidateContext): Promise<string[]> {
  const { change, signal } = ctx;
  const names = namesSharedByPatches(change);
  if (names.length === 0) return [];
  // One pattern is many times quicker than a list, and a name has only word characters.
  const grep = ['grep', '-I', '-h', '--only-matching', '--word-regexp', '--extended-regexp', '-f', '-'];
  const git = await ctx.git();
  const known = new Set(await git.lines([...grep, change.baseCommit], { input: `${names.join('|')}\n`, signal }));
  return names.filter((name) => !known.has(name));
}
