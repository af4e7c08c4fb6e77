import { layersOf, MANIFESTS_FOLDER, SOURCE_FOLDER, type Layer } from '../../core/dockerfile.ts';
import { Fault } from '../../core/errors.ts';
import type { Recipe } from '../../core/recipe.ts';
import { lastLines, oneLine } from '../../core/text.ts';
import { getBlob } from '../../prisma/store/attempts.ts';
import { inFolder, type ArchiveFile } from '../docker/archive.ts';
import { ensureLayer, type LayerBuild } from '../docker/build.ts';
import { findImage } from '../docker/engine.ts';
import { throwIfDiskFull } from '../faults.ts';
import { snapshotOf } from '../git/snapshot.ts';
import { findSubmodules } from '../git/submodules.ts';
import type { Workbench } from '../workbench.ts';

export interface TaskImage {
  tag: string;
  id: string;
  architecture: string;
}

export interface FailedLayer extends LayerBuild {
  layer: Layer;
}

export function taskLayers({ change, engine }: Workbench, recipe: Recipe): Layer[] {
  return layersOf(recipe, change.baseCommit, engine.baseImage);
}

/** Builds whichever of the four layers are missing. */
export async function buildLayers(
  bench: Workbench,
  recipe: Recipe,
): Promise<{ log: string } & ({ image: TaskImage } | { failed: FailedLayer })> {
  const { engine, config, signal } = bench;
  const options = { timeoutSeconds: config.environment.buildTimeoutSeconds, signal };
  let [log, tag] = ['', ''];
  for (const layer of taskLayers(bench, recipe)) {
    const build = await ensureLayer(engine, layer, () => contextOf(bench, recipe, layer), options);
    log += `== ${layer.name} layer\n${build.log}`;
    tag = layer.tag;
    if (build.outcome === 'built') continue;
    throwIfDiskFull(build.log);
    return { log, failed: { ...build, layer } };
  }
  const image = await findImage(engine, tag);
  if (!image) throw new Fault('docker-error', `the image ${tag} was removed as soon as it was built`);
  return { log, image: { tag, ...image } };
}

/** The image of a recipe that has worked, built again if this host does not have it. */
export async function provenImage(bench: Workbench, recipe: Recipe): Promise<TaskImage> {
  const built = await buildLayers(bench, recipe);
  if ('image' in built) return built.image;
  throw new Fault('registry-error', `a recipe that worked no longer builds: ${oneLine(lastLines(built.log, 5))}`);
}

async function contextOf(bench: Workbench, recipe: Recipe, { name }: Layer): Promise<ArchiveFile[]> {
  if (name === 'task') return inFolder(SOURCE_FOLDER, await sourceOf(bench, recipe));
  if (name !== 'dependencies') return [];
  const files = recipe.dependencies.files.map(async ({ path, sha256 }) => ({
    path,
    content: await getBlob(bench.db, sha256),
  }));
  return inFolder(MANIFESTS_FOLDER, await Promise.all(files));
}

async function sourceOf(bench: Workbench, { submodules: wanted = [] }: Recipe): Promise<ArchiveFile[]> {
  const { mirrors, repository, change, signal } = bench;
  const main = { git: await bench.git(), commit: change.baseCommit };
  const found = wanted.length > 0 ? await findSubmodules(mirrors, repository, main.git, main.commit, signal) : [];
  const submodules = wanted.map(({ path, commit }) => {
    const git = found.find((each) => each.path === path)?.git;
    if (!git) throw new Fault('git-error', `the submodule ${path} can no longer be had`);
    return { git, commit };
  });
  return snapshotOf(main, submodules, signal);
}
