import type { LayerName } from '../dockerfile.ts';
import type { Recipe } from '../recipe.ts';
import type { Tree } from '../tree.ts';
import type { Cause, Flag } from '../vocabulary.ts';

/** What an ecosystem may know about a candidate. */
export interface Project {
  base: Tree;
  /** The tree with both patches. Only the packages that it adds may reach an image. */
  merged: Tree;
  testFiles: readonly string[];
  fixFiles: readonly string[];
  /** When the pull request was merged, in ISO 8601. */
  date: string;
  /** When any of these files last changed, up to the base commit. */
  lastChanged(paths: readonly string[]): Promise<string>;
}

export interface Plan {
  recipe: Recipe;
  /** The contents of `recipe.dependencies.files`. */
  contents: Buffer[];
  flags: Flag[];
}

/** The repository does not say enough to make a recipe. */
export interface NoPlan {
  cause: Cause;
  detail: string;
}

/** A layer that did not build, or a test run in which the recipe did not prove itself. */
export interface Failure {
  at: LayerName | 'tests';
  log: string;
}

export interface Ecosystem<Repair extends string = string> {
  name: string;
  /** As `--language` spells them. */
  languages: readonly string[];

  /** The files that mark a package's folder. */
  manifestNames: readonly string[];

  /**
   * A recipe from what the repository says about itself, changed by `repairs` in the order in which they were chosen.
   * The same input must give the same recipe. `given` holds what the user's override has already decided.
   */
  derive(
    project: Project,
    repairs: readonly Repair[],
    given: { toolchainVersion?: string; tests?: Recipe['tests'] },
  ): Promise<Plan | NoPlan>;

  /** `registry-error` means that the failure says nothing about the recipe, and is to be tried again as a fault. */
  diagnose(failure: Failure): Cause | 'registry-error';

  /** What to try for each cause, in order. */
  repairs: Partial<Record<Cause, readonly Repair[]>>;

  /** A command that succeeds in the toolchain layer if, and only if, the package registry answers. */
  registryCheck: string;
}
