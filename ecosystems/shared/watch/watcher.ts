import { posix } from 'node:path';
import { TOOLCHAIN_PREFIX, type Recipe, type Step } from '../../../core/image/recipe.ts';
import { shellWords } from '../../../core/util/shell.ts';
import { unique } from '../../../core/util/text.ts';
import { fileIn, readText, type Tree } from '../../../core/util/tree.ts';
import type { Ecosystem, Project } from '../../ecosystem.ts';
import { testCommand } from '../plan.ts';
import type { Program } from './programs.ts';
import { RECORDS_FILE, WATCH_FOLDER } from './protocol.ts';

/** A way in which the project itself runs its tests. */
export interface OwnCommand {
  argv: string[];
  cwd: string;
  /** Options for watching alone, so that a step that fails or needs a network does not keep it from the runner. */
  options?: string[];
  /** A conda-forge package that it needs, such as tox. It is installed in `TOOL_PREFIX`. */
  tool?: string;
}

export const TOOL_PREFIX = '/opt/watch';

/** What a watched command was seen to do. */
export type Observation = Pick<Recipe, 'tests' | 'build'>;

/** Finds the test runner that a script, Make or a task runner hides, by running that once. */
export interface Watcher {
  /** Likeliest first, and none if the recipe has the project's own call. There is no recipe if no runner was found. */
  commandsOf(project: Project, recipe: Recipe | undefined): Promise<OwnCommand[]>;
  /** A bash command line that prepares the container. */
  setUp?: string;
  /**
   * An extended regular expression for the runners and linters that need not really run. They are recorded, and succeed at
   * once.
   */
  skipped: string;
  read(programs: readonly Program[], project: Project): Promise<Observation> | Observation;
}

const MAX_WATCH_SECONDS = 120;

/** What may stand before a program's name: its interpreter, and its folder. */
const BEFORE_THE_NAME = '^([^ ]*(node|python[0-9.]*|sh|env) (-I )?(-m |node )?)?([^ ]*/)?';

/** The build step that runs a command and records its programs. */
export function watchStep({ setUp, skipped }: Watcher, { argv, options = [], cwd }: OwnCommand): Step {
  const library = `${WATCH_FOLDER}/record_start.so`;
  const values = Object.entries({ RECORDS: RECORDS_FILE, SKIPPED: `${BEFORE_THE_NAME}(${skipped}) ` });
  const defines = values.map(([name, value]) => `-D${name}=${JSON.stringify(value)}`);
  const lines = [
    shellWords('/usr/bin/gcc', '-shared', '-fPIC', '-w', ...defines, '-o', library, `${WATCH_FOLDER}/record_start.c`),
    ...(setUp ? [setUp] : []),
    `echo ${library} > /etc/ld.so.preload`,
    `PATH=$PATH:${TOOL_PREFIX}/bin ${shellWords('timeout', '--signal=KILL', String(MAX_WATCH_SECONDS), ...argv, ...options)}`,
  ];
  return { run: lines.join(' && '), cwd };
}

/** Puts a script in the place of a program of the toolchain, which starts it with these first arguments. */
export function wrapProgram(name: string, ...args: string[]): string {
  const path = `${TOOLCHAIN_PREFIX}/bin/${name}`;
  const script = `#!/bin/bash\nexec ${shellWords(`${path}.real`, ...args)} "$@"`;
  return `mv ${path} ${path}.real && ${shellWords('echo', script)} > ${path} && chmod +x ${path}`;
}

const TEST_TARGETS = ['test-unit', 'unit-test', 'unit-tests', 'unittest', 'test', 'tests', 'check'];
const TEST_SCRIPT = /^((scripts?|bin|ci|hack|tools)\/)?(run[-_]?)?(unit[-_]?)?tests?(\.sh)?$/;

/** The Make target and the shell script that, by their names, run a folder's tests. */
export async function conventionalCommands(tree: Tree, cwd: string): Promise<OwnCommand[]> {
  const makefile = fileIn(tree, cwd, ['GNUmakefile', 'Makefile', 'makefile']);
  const rules = (makefile && (await readText(tree, makefile))) ?? '';
  const target = TEST_TARGETS.find((name) => new RegExp(`^${name} *:(?!=)`, 'm').test(rules));
  const script = tree.paths.map((path) => posix.relative(cwd, path)).find((path) => TEST_SCRIPT.test(path));
  return [
    ...(target ? [{ argv: ['make', target], options: ['--ignore-errors'], cwd }] : []),
    ...(script ? [{ argv: ['bash', script], cwd }] : []),
  ];
}

/** The folders in which a recipe runs its tests, and then the root. */
export function foldersOf(recipe: Recipe | undefined): string[] {
  return unique([...(recipe?.tests.slice(0, 1).map(({ cwd }) => cwd) ?? []), '.']);
}

/** The same ecosystem, whose recipes run these tests after these further build steps. */
export function withObservation(ecosystem: Ecosystem, { tests, build }: Observation, source: string): Ecosystem {
  return {
    ...ecosystem,
    async derive(project, repairs, given) {
      const plan = await ecosystem.derive(project, repairs, { ...given, tests });
      if (!('recipe' in plan)) return plan;
      const { recipe } = plan;
      const evidence = [
        ...recipe.evidence.filter(({ choice }) => choice !== 'test command'),
        ...build.map(({ run }) => ({ choice: 'build', value: run, source })),
        ...tests.map(({ argv, targets }) => ({
          choice: 'test command',
          value: [...argv, ...targets].join(' '),
          source,
        })),
      ];
      return { ...plan, recipe: { ...recipe, tests, build: [...recipe.build, ...build], evidence } };
    },
  };
}

/** If the project's files name no runner, its own command counts as one test until watching it finds one. */
export async function withOwnCommandIfNeeded(ecosystem: Ecosystem, project: Project): Promise<Ecosystem> {
  const [command] = (await ecosystem.watcher?.commandsOf(project, undefined)) ?? [];
  if (!command) return ecosystem;
  const tests = [testCommand('exit-status', command.argv, { cwd: command.cwd })];
  const lastResort = withObservation(ecosystem, { tests, build: [] }, "the project's own command");
  return {
    ...ecosystem,
    async derive(...given) {
      const plan = await ecosystem.derive(...given);
      return 'cause' in plan && plan.cause === 'no-test-runner' ? lastResort.derive(...given) : plan;
    },
  };
}
