import { mergeBase, readCommit, resolveCommits } from '../../../clients/git/commits.ts';
import type { RecipeOverride } from '../../../core/domain/collections/config.ts';
import type { ContainerContext } from '../../context.ts';

const DATE = /^\d{4}-/;

/** Merges the config's overrides for this repository whose range holds the base commit. Later keys win. */
export async function findOverride(
  ctx: ContainerContext,
): Promise<{ override?: RecipeOverride } | { problem: string }> {
  const { name, key } = ctx.repository;
  const own = ctx.config.recipes.filter(({ repo }) => [name.toLowerCase(), key].includes(repo.toLowerCase()));
  const git = await ctx.git();
  const { baseCommit } = ctx.change;
  const named = own.flatMap(({ from, to }) => [from ?? [], to ?? []].flat()).filter((end) => !DATE.test(end));
  const commits = await resolveCommits(git, named);
  const unknown = named.find((end) => !commits.has(end));
  if (unknown) {
    return { problem: `an override names the commit ${unknown}, which ${name} does not have; correct it and retry` };
  }

  async function isWithin(end: string | undefined, side: 'from' | 'to'): Promise<boolean> {
    if (!end) return true;
    const commit = commits.get(end);
    if (commit) return (await mergeBase(git, commit, baseCommit)) === (side === 'from' ? commit : baseCommit);
    const day = (await readCommit(git, baseCommit)).committedAt.slice(0, 10);
    return side === 'from' ? end <= day : day <= end;
  }

  let merged: RecipeOverride | undefined;
  for (const override of own) {
    if ((await isWithin(override.from, 'from')) && (await isWithin(override.to, 'to')))
      merged = { ...merged, ...override };
  }
  return { override: merged };
}
