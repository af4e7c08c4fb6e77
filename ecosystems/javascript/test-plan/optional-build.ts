import type { Step } from '../../../core/image/recipe.ts';
import { needFor, stepsFor } from './build-steps.ts';
import type { Packages } from './packages.ts';
import { expandScript } from './scripts.ts';

const BUILD_SCRIPTS = ['build', 'compile', 'transpile', 'bundle'];

function buildOf(packages: Packages, folder: string): Step[] {
  const name = BUILD_SCRIPTS.find((script) => packages.get(folder)?.scripts.has(script));
  if (name === undefined) return [];
  return stepsFor(expandScript(packages, folder, name), (command) => needFor(command) !== 'unneeded');
}

/** The given packages and the siblings that they depend on, each after its dependencies. */
function inBuildOrder(packages: Packages, folders: string[]): string[] {
  const seen = new Set<string>();
  const visit = (folder: string): string[] => {
    if (seen.has(folder)) return [];
    seen.add(folder);
    const siblings = [...packages].filter(([, { name }]) => name && packages.get(folder)?.dependencies.has(name));
    return [...siblings.flatMap(([sibling]) => visit(sibling)), folder];
  };
  return folders.flatMap(visit);
}

/** The project's own build, for tests that run in `folders`. */
export function optionalBuildSteps(packages: Packages, folders: string[]): Step[] {
  // A root's build script builds its workspaces, in an order that it knows best.
  const rootBuild = buildOf(packages, '.');
  if (rootBuild.length > 0) return rootBuild;
  const isLibrary = (folder: string) => !/(^|\/)(examples?|docs?|website|demos?|benchmarks?|tests?)(\/|$)/.test(folder);
  const tested = folders.includes('.') ? [...packages.keys()].filter(isLibrary) : folders;
  return inBuildOrder(packages, tested).flatMap((folder) => buildOf(packages, folder));
}
