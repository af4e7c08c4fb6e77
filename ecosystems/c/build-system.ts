import { posix } from 'node:path';
import { classifyPath } from '../../core/domain/files/paths.ts';
import { isInScope } from '../../core/grading/scope.ts';
import { condaCreate } from '../../core/image/layers.ts';
import { WORKDIR, type Step } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import type { Given, Project } from '../ecosystem.ts';
import type { TestCall } from '../shared/ci/test-call.ts';
import { step, type Draft } from '../shared/plan.ts';

export const SOURCE = /\.(c|cc|cpp|cxx)$/;
/** The number of jobs is fixed, because builds share the host's cores and one compiler may need a gigabyte. */
export const JOBS = '-j2';
/** Optimising takes most of a build's time. Configure scripts read these variables in place of their own flags. */
export const QUICK_TO_COMPILE = ['CFLAGS=-O1', 'CXXFLAGS=-O0'];

export interface Setting {
  project: Project;
  /** The folder of the top build file. */
  root: string;
  /** Set only if CI uses this build system. */
  ci?: TestCall;
  repairs: readonly string[];
  only: Given['only'];
}

export interface NativeBuild extends Pick<
  Draft,
  'systemPackages' | 'install' | 'prepare' | 'build' | 'tests' | 'evidence' | 'path'
> {
  /** The repositories that CMake would download, by name. */
  downloads?: string[];
  /** Whether it asks git for the project's version. */
  readsTags?: boolean;
}

export interface BuildSystem {
  name: string;
  files: string[];
  /** Matches the commands that show that a CI job uses it. */
  inCi: RegExp;
  /** Undefined if it has no way to run the touched tests. */
  plan(setting: Setting): Promise<NativeBuild | undefined>;
}

/** A name for the build folder that the repository does not use. */
export function buildFolder({ project, root }: Setting): string {
  return project.merged.paths.some((path) => `${path}/`.startsWith(posix.join(root, 'build/')))
    ? '_taskmill_build'
    : 'build';
}

/** In a project with more sources than this, tools and samples that no test uses would take long to build. */
const MANY_SOURCES = 100;

export function isLarge({ base }: Project): boolean {
  return base.paths.filter((path) => SOURCE.test(path)).length > MANY_SOURCES;
}

function testSourcesIn({ merged, testFiles }: Project, scope: Given['only']): string[] {
  const isTest = (path: string) => classifyPath(path) === 'test' || testFiles.includes(path);
  return merged.paths.filter((path) => SOURCE.test(path) && isInScope(path, scope) && isTest(path));
}

/**
 * The test sources that the build and the suite are limited to, from the build's root. Empty if there is no limit, as
 * for touched scripts and data, which may use any program.
 */
export function builtTests({ project, root, only, repairs }: Setting): string[] {
  const touched = testSourcesIn(project, [...project.testFiles]);
  const inLarge = touched.length > 0 && isLarge(project) ? testSourcesIn(project, only) : [];
  return (repairs.includes('touched-tests') ? touched : inLarge).map((path) => posix.relative(root, path));
}

/** Builds everything or, for a narrowed scope, the programs that its sources go into. */
export function ninjaStep(setting: Setting, spell: (path: string) => string, everything: string[]): Step {
  const { project, root, only } = setting;
  const ninja = `ninja -C ${buildFolder(setting)}`;
  const limits = builtTests(setting).map((path) => posix.join(root, path));
  const inScope = limits.length > 0 || !only ? limits : testSourcesIn(project, only);
  if (inScope.length === 0) return step(`${ninja} ${JOBS} ${everything.join(' ')}`, root);

  // A test that is new needs the same libraries as the one beside it.
  const inBase = inScope.flatMap((path) =>
    project.base.paths.includes(path)
      ? path
      : (project.base.paths.find((other) => SOURCE.test(other) && posix.dirname(other) === posix.dirname(path)) ?? []),
  );
  const sources = `${ninja} -t targets rule | awk ${shellWords('NR == FNR { wanted[$0]; next } $0 in wanted && !seen[$0]++')} <(printf '%s\\n' ${shellWords(...inBase.map((path) => spell(posix.join(WORKDIR, path))))}) -`;
  const outputs = `xargs -rd '\\n' ${ninja} -t query | sed -n '/^  outputs:/,/^[^ ]/s/^    //p'`;
  return step(`${sources} | ${outputs} | ${outputs} | xargs -rd '\\n' ${ninja} ${JOBS}`, root);
}

/** A release of a build system that is newer than Debian's. */
export function fromConda(spec: string): Pick<NativeBuild, 'install' | 'path'> {
  const prefix = '/opt/build-system';
  return { install: [condaCreate(prefix, spec)], path: [`${prefix}/bin`] };
}
