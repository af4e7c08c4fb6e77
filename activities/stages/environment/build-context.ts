import { LOCKFILES_FOLDER, MANIFESTS_FOLDER, SOURCE_FOLDER, type LayerName } from '../../../core/image/layers.ts';
import { Fault } from '../../../core/domain/errors.ts';
import type { Recipe } from '../../../core/image/recipe.ts';
import { getBlob } from '../../../prisma/store/attempts.ts';
import { inFolder, type ArchiveFile } from '../../../clients/sandbox/archive.ts';
import { snapshotOf, type Packing } from '../../../clients/git/snapshot.ts';
import { findSubmodules } from '../../../clients/git/submodules.ts';
import type { Desk } from '../../context.ts';
import { storedLockfiles } from './lockfiles.ts';

/** The files that a layer's Dockerfile copies. */
export async function contextOf(desk: Desk, recipe: Recipe, layer: LayerName, packing: Packing = 'quick') {
  if (layer === 'task') {
    const lockfiles = inFolder(LOCKFILES_FOLDER, await storedLockfiles(desk, recipe, 'task'));
    return inFolder(SOURCE_FOLDER, [...(await sourceOf(desk, recipe, packing)), ...lockfiles]);
  }
  const lockfiles = await storedLockfiles(desk, recipe, 'dependencies');
  const manifests = recipe.dependencies.files
    .filter(({ path }) => !lockfiles.some((lockfile) => lockfile.path === path))
    .map(async ({ path, sha256 }) => ({ path, content: await getBlob(desk.db, sha256) }));
  return inFolder(MANIFESTS_FOLDER, [...(await Promise.all(manifests)), ...lockfiles]);
}

async function sourceOf(desk: Desk, { submodules: wanted = [] }: Recipe, packing: Packing): Promise<ArchiveFile[]> {
  const { mirrors, repository, change, signal } = desk;
  const main = { git: await desk.git(), commit: change.baseCommit };
  const found = wanted.length > 0 ? await findSubmodules(mirrors, repository, main.git, main.commit, signal) : [];
  const submodules = wanted.map(({ path, commit }) => {
    const git = found.find((each) => each.path === path)?.git;
    if (!git) throw new Fault('git-error', `the submodule ${path} can no longer be had`);
    return { git, commit };
  });
  return snapshotOf(main, submodules, packing, signal);
}
