import { snapshotOf, type Packing } from '../../../clients/git/snapshot.ts';
import { findSubmodules } from '../../../clients/git/submodules.ts';
import { inFolder, type ArchiveFile } from '../../../clients/sandbox/archive.ts';
import { Fault } from '../../../core/domain/errors.ts';
import { LOCKFILES_FOLDER, MANIFESTS_FOLDER, SOURCE_FOLDER, type LayerName } from '../../../core/image/layers.ts';
import type { Recipe } from '../../../core/image/recipe.ts';
import { getBlob } from '../../../prisma/store/attempts.ts';
import type { CandidateContext } from '../../context.ts';
import { storedLockfiles } from './lockfiles.ts';

/** The files that a layer's Dockerfile copies. */
export async function contextOf(ctx: CandidateContext, recipe: Recipe, layer: LayerName, packing: Packing = 'quick') {
  if (layer === 'task') {
    const lockfiles = inFolder(LOCKFILES_FOLDER, await storedLockfiles(ctx, recipe, 'task'));
    return inFolder(SOURCE_FOLDER, [...(await sourceOf(ctx, recipe, packing)), ...lockfiles]);
  }
  const lockfiles = await storedLockfiles(ctx, recipe, 'dependencies');
  const manifests = recipe.dependencies.files
    .filter(({ path }) => !lockfiles.some((lockfile) => lockfile.path === path))
    .map(async ({ path, sha256 }) => ({ path, content: await getBlob(ctx.db, sha256) }));
  return inFolder(MANIFESTS_FOLDER, [...(await Promise.all(manifests)), ...lockfiles]);
}

async function sourceOf(
  ctx: CandidateContext,
  { submodules: wanted = [] }: Recipe,
  packing: Packing,
): Promise<ArchiveFile[]> {
  const { mirrors, repository, change, signal } = ctx;
  const main = { git: await ctx.git(), commit: change.baseCommit };
  const found = wanted.length > 0 ? await findSubmodules(mirrors, repository, main.git, main.commit, signal) : [];
  const submodules = wanted.map(({ path, commit }) => {
    const git = found.find((each) => each.path === path)?.git;
    if (!git) throw new Fault('git-error', `the submodule ${path} can no longer be had`);
    return { git, commit };
  });
  return snapshotOf(main, submodules, packing, signal);
}
