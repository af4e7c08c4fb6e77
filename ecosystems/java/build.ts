import { posix } from 'node:path';
import { isUnder } from '../../core/util/tree.ts';
import type { Draft } from '../shared/plan.ts';

/** The parts of a recipe that depend on the build tool. */
export interface JavaBuild extends Pick<
  Draft,
  | 'env'
  | 'files'
  | 'install'
  | 'added'
  | 'prepare'
  | 'build'
  | 'systemPackages'
  | 'tests'
  | 'testedPackages'
  | 'evidence'
> {
  /** Its conda-forge package. */
  tool: string;
  /** The JDKs that this version of it runs on. */
  newestJdk?: string;
  oldestJdk?: string;
  /** By path. They state the language level. */
  buildFiles: Map<string, string>;
}

/** Where the programs that put stand-ins in place are kept, as the task layer runs them too. */
export const PROGRAMS = '/opt/stand-ins';

/** After it, each run compiles everything. */
export const REMOVE_CLASSES = "git ls-files -z --others '*.class' | xargs -0r rm";

/** Every module that is tested is compiled in the image and in each state, whatever the scope. */
const MAX_MODULES = 10;

/** The folders to test, from the build's root: all of a small build, and else those of the touched modules. */
export function modulesToTest(
  root: string,
  touched: readonly string[],
  moduleCount: number,
  repairs: readonly string[],
) {
  const own = touched.filter((folder) => isUnder(folder, root));
  const isWhole = own.includes(root) || (moduleCount <= MAX_MODULES && !repairs.includes('touched-packages'));
  const testedPackages = isWhole ? [root] : own;
  return { testedPackages, folders: testedPackages.map((folder) => posix.relative(root, folder) || '.') };
}
