// What the installed packages still need once the source is there.
import { posix } from 'node:path';
import { WORKDIR, type Step } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { step } from '../shared/plan.ts';
import type { Installation } from './dependencies.ts';
import { dependenciesOf, PACKAGE_NAME } from './manifest.ts';
import { localPath, type Workspace } from './workspace.ts';

/** The package `name` in the `node_modules` of `folder` is the repository's folder `target`. */
export interface Link {
  folder: string;
  name: string;
  target: string;
}

export function prepareSteps(installations: Installation[], links: Link[]): Step[] {
  const all = [...installations.flatMap(copiedFolders), ...links].filter(({ name }) => PACKAGE_NAME.test(name));
  return [...all.map(linkStep), ...installations.flatMap(({ workspace }) => patchSteps(workspace))];
}

/** Yarn and pnpm copy a `file:` dependency, and do so while its folder has only a manifest. */
function copiedFolders({ manager, workspace: { manifests } }: Installation): Link[] {
  if (manager.name === 'npm') return [];
  return [...manifests].flatMap(([folder, manifest]) =>
    dependenciesOf(manifest).flatMap(([name, range]) => {
      const target = /^(link|portal):/.test(range) ? undefined : localPath(folder, range);
      return target && manifests.has(target) ? [{ folder, name, target }] : [];
    }),
  );
}

function linkStep({ folder, name, target }: Link): Step {
  const link = `node_modules/${name}`;
  const commands = [
    ['rm', '-rf', link],
    ['mkdir', '-p', posix.dirname(link)],
    ['ln', '-s', posix.join(WORKDIR, target), link],
  ];
  return step(commands.map((words) => shellWords(...words)).join(' && '), folder);
}

/** The project's own install scripts are left out of the dependency layer, but this one changes its dependencies. */
function patchSteps({ root, rootManifest: { scripts = {} } }: Workspace): Step[] {
  const patches = [scripts.postinstall, scripts.prepare].some((script) => script?.includes('patch-package'));
  return patches ? [step('patch-package', root)] : [];
}
