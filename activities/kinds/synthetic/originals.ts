// Finds the copies of a package's code that every image of its bugs would have. A later layer can hide a file, but whoever
// has the image can still read the layer under it. So each shared layer is searched by itself.
import { posix } from 'node:path';
import { inFolder } from '../../../clients/sandbox/archive.ts';
import { tellingLines } from '../../../core/image/copies.ts';
import { SOURCE_FOLDER } from '../../../core/image/layers.ts';
import { WORKDIR, type Recipe } from '../../../core/image/recipe.ts';
import { isUnder, readText } from '../../../core/util/tree.ts';
import { chooseEcosystem } from '../../../ecosystems/index.ts';
import { bugEditsOf } from '../../../ecosystems/shared/mutation/bugs.ts';
import type { Target } from '../../../ecosystems/shared/mutation/targets.ts';
import { copySearchOf } from '../../../ecosystems/shared/own-packages.ts';
import type { VerifiedBaseline } from '../../../prisma/store/bugs.ts';
import type { ContainerContext } from '../../context.ts';
import { contextOf } from '../../stages/environment/build-context.ts';
import { searchImage } from '../../stages/environment/copies.ts';
import { taskLayers } from '../../stages/environment/images.ts';
import { readProject } from '../../stages/environment/project.ts';

export async function findOriginals(
  ctx: ContainerContext,
  recipe: Recipe,
  targets: readonly Target[],
): Promise<VerifiedBaseline['copies']> {
  const project = { ...(await readProject(ctx)), fixFiles: targets.map(({ path }) => path) };
  const { workdir, packages } = await copySearchOf(chooseEcosystem(project), project);
  const originals = [];
  for (const { path, rules } of targets) {
    const source = (await readText(project.base, path)) ?? '';
    // Only lines of logic count, as files that are not copies share licences and imports.
    const lineAt = (at: number) =>
      source.slice(source.lastIndexOf('\n', at) + 1, source.indexOf('\n', at) + 1 || undefined);
    const lines = (await bugEditsOf(path, source, rules)).map(({ start }) => lineAt(start));
    originals.push({ path, lines: [...tellingLines(lines.join('\n'))] });
  }
  const repository = (await contextOf(ctx, recipe, 'task')).map(({ path, content }) => ({
    path: posix.relative(SOURCE_FOLDER, path),
    content,
  }));

  const found = [...(recipe.replacedCopies ?? [])];
  const search = { workdir, packages, files: [], originals };
  for (const { tag } of taskLayers(ctx, recipe).filter(({ name }) => name !== 'task')) {
    const copies = await searchImage(ctx, tag, search, inFolder(`.${WORKDIR}/.git`, repository));
    found.push(...copies.filter((copy) => !found.some(({ path, own }) => path === copy.path && own === copy.own)));
  }
  // A compiled release stands for all of the package.
  const sourceOf = (own = WORKDIR) => {
    const path = posix.relative(WORKDIR, own) || '.';
    return targets.some((target) => isUnder(target.path, path)) ? path : '.';
  };
  return found.map(({ path, own }) => ({ path, of: sourceOf(own) }));
}
