import type { Cause, Flag } from '../core/domain/vocabulary.ts';
import type { OwnPackage } from '../core/image/copies.ts';
import type { LayerName } from '../core/image/layers.ts';
import type { Recipe } from '../core/image/recipe.ts';
import type { Tree } from '../core/util/tree.ts';
import type { FileRules } from './file-rules.ts';
import type { MutationRules } from './shared/mutation/rules.ts';
import type { ReleaseLines } from './shared/release-lines.ts';
import type { Watcher } from './shared/watch/watcher.ts';

/** What an ecosystem may know about a candidate. */
export interface Project {
  /** As `owner/name`. */
  name: string;
  base: Tree;
  /** The tree with both patches. Only the packages that it adds may reach an image. */
  merged: Tree;
  testFiles: readonly string[];
  fixFiles: readonly string[];
  /** When the pull request was merged, in ISO 8601. */
  date: string;
  /**
   * When any of these files last changed, up to the base commit. A change that leaves their `essence` as it was does not
   * count, unless it is the first of its year.
   */
  lastChanged(paths: readonly string[], essence?: (content: string) => string): Promise<string>;
  /** The base's lines that match, in files with this suffix. The pattern is a POSIX extended expression. */
  grep(pattern: string, suffix: string): Promise<{ path: string; line: string }[]>;
  /** The newest version tag in the base commit's history. */
  lastTag(): Promise<string | undefined>;
  /** Each build of a conda-forge package from a version on, with the day on which it was published. */
  releasesOf?: (name: string, from: string) => Promise<ReleaseLines>;
  /** The submodules that could be fetched, and the paths of those that could not. */
  submodules: { present: NonNullable<Recipe['submodules']>; missing: string[] };
  /** The files of the base commit that the git copy lacks. They are in neither tree. */
  missingFiles?: readonly string[];
}

/** What is already decided before a recipe is derived. */
export interface Given {
  /** From the user's override. */
  toolchainVersion?: string;
  tests?: Recipe['tests'];
  /** The files and folders of the widest scope that will be tried, so that no other test need be compiled. */
  only?: string[] | null;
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

/** A file in which an install recorded what it chose. */
export interface StoredLockfile {
  path: string;
  content: Buffer;
}

/** A layer that did not build, or a test run that showed that the recipe does not work. */
export interface Failure {
  at: LayerName | 'tests';
  log: string;
}

/** A changed source file, with the change to its tests told from the change to its code. The texts are Latin-1. */
export interface InlineTests {
  path: string;
  /** The base's code with the merged tests. */
  tests: string;
  /** The merged code with the base's tests. */
  code: string;
  isTestsOnly: boolean;
}

/** Most changes need no tree to be read, so they are read on demand. */
export type ReadTrees = () => Promise<Pick<Project, 'base' | 'merged'>>;

export interface Ecosystem<Repair extends string = string> {
  /** The name of its folder. Recipes store it. */
  name: string;
  files: FileRules;

  /** Whether a file that is classified as a test can hold tests, and is not data or a fixture. */
  isTestSource(path: string): boolean;
  /**
   * The least time that a test file takes. If the suite would exceed the budget even so, distant files are left out.
   */
  leastSecondsFor(testSource: string): number;
  /** The groups of files that can be run apart from the others. By default, each test source is one. */
  testUnits?(sources: readonly string[], paths: readonly string[]): string[][];
  /** For a language that keeps tests in its source files: those of these changed files whose tests change. */
  findInlineTests?: (paths: readonly string[], readTrees: ReadTrees) => Promise<InlineTests[]>;

  /**
   * A recipe from what the repository says about itself, changed by `repairs` in the order in which they were chosen.
   * The same input must give the same recipe.
   */
  derive(project: Project, repairs: readonly Repair[], given: Given): Promise<Plan | NoPlan>;

  /**
   * How to recognise a release of the packages that the fix changes. By default, it is a folder with the repository's
   * name.
   */
  ownPackages?: (project: Project) => Promise<OwnPackage[]>;

  /**
   * For a build that replaces packages with no repair: a sentence on each, from the dependency layer's stored lockfiles.
   */
  standInsIn?(lockfiles: readonly StoredLockfile[]): string[];

  /** The packages that the install left out and that a log of tests misses. None if the log misses anything else too. */
  leftOutMissedIn?(log: string, lockfiles: readonly StoredLockfile[]): string[];

  /** Without one, a test runner that the recipe does not find is not looked for by running the project's own command. */
  watcher?: Watcher;

  /** `registry-error` means that the failure says nothing about the recipe, and is to be tried again as a fault. */
  diagnose(failure: Failure): Cause | 'registry-error';

  /** Repairs that the log names, such as a package to add. They are tried before those of the cause. */
  suggest?(failure: Failure): Repair[];

  /** What to try for each cause, in order. */
  repairs: Partial<Record<Cause, readonly Repair[]>>;

  /**
   * A command that succeeds in the toolchain layer if, and only if, the registry answers. See also `Recipe.registry`.
   */
  registryCheck?: string;

  /** How to mutate each of its languages. Without them, test strength is measured only by undoing hunks. */
  mutation?: readonly MutationRules[];
}

/** `testUnits` where all of a package's tests are compiled into one program. */
export const asOneProgram: Ecosystem['testUnits'] = (sources) => [[...sources]];

export interface LogPattern {
  cause: Cause | 'registry-error';
  pattern: RegExp;
}

/** The cause of the first pattern that matches. */
export function matchCause(patterns: readonly LogPattern[], log: string): LogPattern['cause'] | undefined {
  return patterns.find(({ pattern }) => pattern.test(log))?.cause;
}

/** The cause of a failure whose log matches no pattern, from the layer or step at which it happened. */
export function defaultCause({ at }: Failure): Cause {
  if (at === 'tests') return 'no-passing-tests';
  return at === 'task' ? 'compile-error' : 'unknown';
}

/** A `diagnose` that takes the first pattern that matches the log, or else the default cause. */
export function diagnoseByLog(patterns: readonly LogPattern[]): Ecosystem['diagnose'] {
  return (failure) => matchCause(patterns, failure.log) ?? defaultCause(failure);
}

/** The arguments of the repairs of one kind: `add numpy` gives `numpy` for the kind `add`. */
export function namedBy(repairs: readonly string[], kind: string): string[] {
  return repairs.filter((repair) => repair.startsWith(`${kind} `)).map((repair) => repair.slice(kind.length + 1));
}
