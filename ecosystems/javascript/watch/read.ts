// Turns the programs of a watched command into direct calls of its runners, and the build steps before them.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { WORKDIR, type Step, type TestCommand } from '../../../core/image/recipe.ts';
import { shellWords } from '../../../core/util/shell.ts';
import { unique } from '../../../core/util/text.ts';
import type { Project } from '../../ecosystem.ts';
import { lineageOf, outermost, type Program } from '../../shared/watch/programs.ts';
import { WATCH_FOLDER } from '../../shared/watch/protocol.ts';
import type { Observation } from '../../shared/watch/watcher.ts';
import { needFor } from '../test-plan/build-steps.ts';
import { patternLike } from '../test-plan/default-call.ts';
import { readPackages } from '../test-plan/packages.ts';
import { runnerCall } from '../test-plan/runner-call.ts';
import type { Command } from '../test-plan/scripts.ts';
import { programName, unwrap } from '../test-plan/wrappers.ts';

export const HOOK = `${WATCH_FOLDER}/hook.cjs`;

/** More than this are the rules of a Makefile for single files, which would miss a file that a solution adds. */
const MAX_BUILD_STEPS = 12;
const BUILD_TASK =
  /^(clean|copy|concat|babel|coffee|ts|tsc|typescript|browserify|webpack|rollup|peg|pegjs|replace|scripts?|js)\b|build|compile|transpile/i;

export async function read(programs: readonly Program[], { merged, testFiles }: Project): Promise<Observation> {
  const project = { packages: await readPackages(merged), paths: [...merged.paths], testFiles: [...testFiles] };
  const callOf = (program: Program) => runnerCall(commandOf(program), project);
  const reporting = outermost(programs, (program) => {
    const call = callOf(program);
    return call?.runner === 'exit-status' ? undefined : call;
  });
  const found = reporting.length > 0 ? reporting : outermost(programs, callOf);
  const tests = found.map(({ call }) => ({ ...call, targets: asPatterns(call, merged.paths) }));
  const first = found[0]?.program;
  return { tests, build: first ? stepsBefore(first, programs) : [] };
}

/** As a script would have written it: without `env`, the hook, or Node before an installed program. */
function commandOf({ words: all, cwd, env }: Program): Command {
  const start = all.slice(0, 2).findLastIndex((word) => /(^|\/)node(\.real)?$/.test(word));
  const args = all.slice(start + 1).filter((word, i, rest) => word !== HOOK && rest[i + 1] !== HOOK);
  const isInstalled = /node_modules\//.test(args[0] ?? '') && programName(args[0] ?? '') !== args[0];
  const words = start < 0 || isInstalled ? args : ['node', ...args];
  const fromHere = words.map((word) => (word.startsWith(`${WORKDIR}/`) ? relativeTo(cwd, word) : word));
  return { ...unwrap(fromHere, { env, requires: [] }), cwd, globs: [], text: '', inheritedEnv: {}, via: [] };
}

function relativeTo(cwd: string, path: string): string {
  return `./${posix.relative(posix.join(WORKDIR, cwd), path)}`;
}

/** The shell or the task runner has listed the files of one commit. A pattern that gives the same also suits the others. */
function asPatterns({ targets, cwd }: TestCommand, paths: readonly string[]): string[] {
  const files = new Set(targets.map((target) => posix.join(cwd, target)));
  const patterns = targets.map((target) => {
    const pattern = patternLike(posix.normalize(target));
    const matched = paths.filter((path) => picomatch.isMatch(path, posix.join(cwd, pattern)));
    return pattern.includes('*') && matched.length > 0 && matched.every((path) => files.has(path)) ? pattern : target;
  });
  return unique(patterns);
}

/** The build tasks and programs that had been started before the runner, by the processes that also started it. */
function stepsBefore(runner: Program, programs: readonly Program[]): Step[] {
  const lineage = lineageOf(runner, programs);
  const earlier = programs.slice(0, programs.indexOf(runner)).filter(({ pid }) => !lineage.includes(pid));
  const builders = earlier.filter((program) => needFor(commandOf(program)) === 'needed');
  const needed = new Set(builders.flatMap((program) => lineageOf(program, programs)));
  const steps = earlier
    .filter((program) => lineage.includes(program.parent) && earlier.find(({ pid }) => pid === program.pid) === program)
    .flatMap((program) => {
      const run = taskCall(program) ?? (needed.has(program.pid) && programCall(program));
      return run ? [{ run, cwd: program.cwd }] : [];
    });
  return steps.length > MAX_BUILD_STEPS ? [] : steps;
}

/** Undefined for a program that is no task of Grunt or gulp, and empty for a task that builds nothing. */
function taskCall({ words: [kind, task = ''] }: Program): string | undefined {
  if (kind !== 'grunt-task' && kind !== 'gulp-task') return undefined;
  if (!BUILD_TASK.test(task)) return '';
  return kind === 'gulp-task'
    ? shellWords('gulp', task)
    : shellWords('node', '-e', `require("grunt").tasks([${JSON.stringify(task)}])`);
}

function programCall({ words, env }: Program): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  return shellWords(...(variables.length > 0 ? ['env', ...variables] : []), ...words);
}
