import { posix } from 'node:path';
import { aptInstall } from '../../core/image/layers.ts';
import type { Recipe, Step, TestCommand } from '../../core/image/recipe.ts';
import { sha256 } from '../../core/util/hash.ts';
import { shellWords } from '../../core/util/shell.ts';
import { abridged, unique } from '../../core/util/text.ts';
import type { Plan, Project } from '../ecosystem.ts';

/** Where the dependency layer keeps manifests that it needs only while it installs. */
export const STAGING = '.taskmill';

export type Files = Map<string, string | Buffer>;

export interface Draft extends Pick<
  Recipe,
  'ecosystem' | 'toolchain' | 'registry' | 'lockfiles' | 'tests' | 'testedPackages' | 'doctestsLeftOut' | 'evidence'
> {
  systemPackages?: string[];
  env?: Recipe['env'];
  resolution: Recipe['dependencies']['resolution'];
  /** By their paths under `STAGING`. */
  files?: Files;
  /** Command lines, run in `STAGING`. */
  install?: string[];
  /**
   * The same, for `dependencies.compile`. They only save the task layer work, so it is that which shows any failure.
   */
  compile?: string[];
  /** The packages that only the fix declares. */
  added?: string[];
  path?: string[];
  prepare?: Step[];
  build?: Step[];
}

export function planOf({
  resolution,
  files = new Map(),
  install = [],
  compile = [],
  added = [],
  ...draft
}: Draft): Plan {
  const { systemPackages = [], env = {}, path = [], prepare = [], build = [], ...parts } = draft;
  const staged = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  const steps = install.map((run) => step(run, staged.length > 0 ? STAGING : '.'));
  const compiling = compile.map((run) => step(`(${run}) || echo 'This is left to the task layer.'`, STAGING));
  const fromFix = { choice: 'added packages', value: abridged(added), source: 'the fix' };
  return {
    recipe: {
      systemPackages,
      env,
      path,
      prepare,
      build,
      ...parts,
      dependencies: {
        resolution,
        files: staged.map(([name, content]) => ({ path: posix.join(STAGING, name), sha256: sha256(content) })),
        install: staged.length > 0 ? [...steps, step(`rm -r ${STAGING}`)] : steps,
        ...(compile.length > 0 && { compile: [...compiling, step(`rm -r ${STAGING}`)] }),
      },
      evidence: added.length > 0 ? [...parts.evidence, fromFix] : parts.evidence,
    },
    contents: staged.map(([, content]) => Buffer.from(content)),
    flags: added.length > 0 ? ['fix-adds-dependencies'] : [],
  };
}

export function step(run: string, cwd = '.'): Step {
  return { run, cwd };
}

export function testCommand(
  runner: TestCommand['runner'],
  argv: string[],
  rest: Partial<TestCommand> = {},
): TestCommand {
  return { runner, argv, targets: [], cwd: '.', env: {}, ...rest };
}

/** Debian's libraries may depend on a later release of the project itself, which `own` names. */
export function debianLibraries(packages: readonly string[], own: readonly string[]): string {
  const purge = own.length > 0 ? [shellWords('dpkg', '--purge', '--force-depends', ...own)] : [];
  return [aptInstall(unique(packages)), ...purge].join(' && ');
}

/** For a package whose lockfile the task layer writes, unless the repository has one. */
export function lockedBy({ base }: Project, path: string): Pick<Draft, 'resolution' | 'lockfiles'> {
  return base.paths.includes(path)
    ? { resolution: 'lockfile' }
    : { resolution: 'unpinned', lockfiles: [{ layer: 'task', path }] };
}

/** The same files, moved into a folder. */
export function filesIn(folder: string, files: Files): Files {
  return new Map([...files].map(([path, content]) => [posix.join(folder, path), content]));
}
