// Follows a shell script from line to line, without running it.
import { posix } from 'node:path';
import { WORKDIR } from '../../../core/image/recipe.ts';
import { folderPath, isUnder } from '../../../core/util/tree.ts';
import { parseScript } from '../shell-script.ts';
import { Strings, type Script, type Variables } from './draft.ts';

export interface CiCommand {
  /** Without `sudo` and variables. The program has no folder. */
  words: string[];
  /** As it was written, with any folder. */
  program: string;
  cwd: string;
  env: Variables;
  /** All of it as a bash command line, with its pipes and redirections. */
  text?: string;
  /** The calls of scripts and Make targets that led to it, outermost first. The job's own commands have none. */
  callers?: string[];
}

/** What a script's commands leave to those after them. */
export interface Shell {
  cwd: string;
  exported: Variables;
  local: Variables;
  /** What it writes down for the later steps of its job. */
  forLater: Variables;
}

const ROOT_VARIABLES = ['GITHUB_WORKSPACE', 'TRAVIS_BUILD_DIR', 'CI_PROJECT_DIR', 'CIRCLE_WORKING_DIRECTORY'];

export function openShell({ cwd = '.', env }: Omit<Script, 'run'>, forLater: Variables = {}): Shell {
  const local = { RUNNER_OS: 'Linux', ...Object.fromEntries(ROOT_VARIABLES.map((name) => [name, WORKDIR])) };
  return { cwd: pathFrom('.', cwd) ?? '.', exported: { ...forLater, ...env }, local, forLater };
}

/** A path from the repository's root. Undefined for an absolute one that lies elsewhere. */
export function pathFrom(cwd: string, path: string): string | undefined {
  if (isUnder(path, WORKDIR)) return folderPath('.', path.slice(WORKDIR.length));
  return /^[/~]/.test(path) ? undefined : folderPath(cwd, path);
}

const ASSIGNMENT = /^[A-Za-z_]\w*=/;
/** Words that only lead up to a command, each with its options that take a value. */
const WRAPPERS = new Map<string, RegExp | undefined>([
  ['sudo', /^-[ug]$/],
  ['env', /^-u$/],
  ['xvfb-run', /^-[sne]$|^--server-args$/],
  ['timeout', /^-[sk]$/],
  ...['export', 'time', 'travis_retry', 'travis_wait', 'exec', 'nohup', 'then', 'do', 'else', '{', '!'].map(
    (name) => [name, undefined] as const,
  ),
]);

/** Where the program stands among a command's words. */
function programIndex(words: readonly string[]): number {
  let wrapper: string | undefined;
  for (let i = 0; i < words.length; i++) {
    const word = words[i] ?? '';
    if (WRAPPERS.has(word)) wrapper = word;
    else if (wrapper && WRAPPERS.get(wrapper)?.test(word)) i++;
    else if (!ASSIGNMENT.test(word) && !(wrapper && /^-|^\d+[smh]?$/.test(word))) return i;
  }
  return words.length;
}

/** Whether this is a comparison of two known words that fails. */
function isFalse(words: readonly string[], text: string): boolean {
  const [open, left, operator, right = '', close] = words;
  if (!open?.startsWith('[') || !close?.startsWith(']') || text.includes('||') || right.includes('*')) return false;
  return operator === '!=' ? left === right : /^==?$/.test(operator ?? '') && left !== right;
}

function linesOf(run: string): string[] {
  const hereDocument = /(<<-? *['"]?([A-Za-z_]\w*)['"]?.*)\n[^]*?^\s*\2\s*$/gm;
  return run
    .replace(/\\\r?\n/g, ' ')
    .replace(hereDocument, '$1')
    .split('\n');
}

/** The commands that may run, each with the folder and the variables that those before it have left. */
export function* commandsIn(run: string, shell: Shell): Generator<CiCommand> {
  /** For each open `if`, whether its present branch is known not to run. */
  const skipping: boolean[] = [];
  const earlier: string[] = [];
  for (const line of linesOf(run)) {
    const before = shell.cwd;
    for (const { words: all, text } of parseScript(
      line,
      new Map(Object.entries({ ...shell.exported, ...shell.local })),
    )) {
      const start = programIndex(all);
      const [program, ...args] = all.slice(start);
      const own = Strings.parse(all.slice(0, start));
      if (all[0] === 'else' || program === 'elif' || program === 'fi') skipping.pop();
      if (all[0] === 'else') skipping.push(false);
      if (program === 'if' || program === 'elif') skipping.push(isFalse(args, text));
      if (skipping.includes(true) || /^(if|elif|fi|done|\})$/.test(program ?? '')) continue;

      if (program === undefined) {
        // What a program would print is not known.
        if (!/\$\((?!pwd)|`(?!pwd)/.test(text)) assign(shell, own, all.includes('export'));
      } else if (program === 'popd' || (program === 'cd' && args[0] === '-')) {
        shell.cwd = earlier.pop() ?? shell.cwd;
      } else if (program === 'cd' || program === 'pushd') {
        earlier.push(shell.cwd);
        shell.cwd = pathFrom(shell.cwd, args[0] ?? '.') ?? shell.cwd;
      } else if (program === 'echo' && /(>>|tee -a) \$\{(GITHUB|BASH)_ENV\}$/.test(text)) {
        if (!/\$\(|`/.test(text)) Object.assign(shell.forLater, Strings.parse(unquoted(args.join(' '))));
      } else {
        const words = [posix.basename(program), ...args];
        yield { words, program, cwd: shell.cwd, env: { ...shell.exported, ...own }, text };
      }
    }
    if (line.trimStart().startsWith('(')) shell.cwd = before;
  }
}

function assign({ exported, local }: Shell, variables: Variables, isExport: boolean): void {
  for (const [name, value] of Object.entries(variables)) {
    local[name] = value;
    if (isExport || name in exported) exported[name] = value;
  }
}

function unquoted(assignment: string): string {
  return assignment.replace(/^export /, '').replace(/=(["'])(.*)\1$/, '=$2');
}

export function commandsOf({ run, ...place }: Script): CiCommand[] {
  return [...commandsIn(run, openShell(place))];
}
