import { posix } from 'node:path';
import picomatch from 'picomatch';
import { quote } from 'shell-quote';
import { parseScript, type ShellCommand } from '../../shared/shell-script.ts';
import type { Packages } from './packages.ts';
import { unwrap, type Unwrapped } from './wrappers.ts';

/** A command that a script finally runs, after following wrappers and calls of other scripts. */
export interface Command extends ShellCommand, Unwrapped {
  cwd: string;
  /** The variables that it gets from the commands around it, which `text` does not set. */
  inheritedEnv: Record<string, string>;
  /** The scripts that lead to it, outermost first. */
  via: { folder: string; name: string }[];
}

type Scope = Pick<Command, 'cwd' | 'env' | 'via'>;

interface ScriptCall {
  folder: string;
  name: string;
  args: string[];
}

const FOLDER_FLAGS = ['--prefix', '--cwd', '-C', '--dir'];
const EVERY_PACKAGE = /^(-r|--recursive|-ws|--workspaces?|-w|-F|--filter)(=|$)/;
const SCRIPT_LISTS = ['run-s', 'run-p', 'npm-run-all', 'npm-run-all2', 'concurrently'];

/** `npm run NAME`, `npm test`, `yarn NAME` and the like. NAME may turn out to be a program, not a script. */
function managerCall([program = '', ...args]: string[], cwd: string): ScriptCall | undefined {
  const runsScript = (program === 'node' && args[0] === '--run') || (program === 'bun' && args[0] === 'run');
  if (!['npm', 'yarn', 'pnpm'].includes(program) && !runsScript) return undefined;
  const divider = args.includes('--') ? args.indexOf('--') : args.length;
  const positionals: string[] = [];
  let folder = cwd;
  for (let index = 0; index < divider; index++) {
    const word = args[index] ?? '';
    const [flag = '', value] = word.split('=');
    const hasName = positionals.some((positional) => !/^run(-script)?$/.test(positional));
    // Yarn and pnpm pass everything after the name on to the script.
    if (!word.startsWith('-') || (hasName && program !== 'npm')) positionals.push(word);
    else if (EVERY_PACKAGE.test(word)) return undefined;
    else if (FOLDER_FLAGS.includes(flag)) folder = posix.join(cwd, value ?? args[++index] ?? '', '.');
  }
  const [name = '', ...rest] = /^run(-script)?$/.test(positionals[0] ?? '') ? positionals.slice(1) : positionals;
  return { folder, name: name === 't' ? 'test' : name, args: [...rest, ...args.slice(divider + 1)] };
}

function listedScripts([program = '', ...args]: string[], names: string[]): string[] | undefined {
  if (!SCRIPT_LISTS.includes(program)) return undefined;
  const asPath = (name: string) => name.replaceAll(':', '/');
  return args.flatMap((word) => {
    const [pattern = ''] = word.replace(/^(npm|yarn|pnpm)(:| run | )/, '').split(' ');
    return pattern === '' ? [] : names.filter((name) => picomatch.isMatch(asPath(name), asPath(pattern)));
  });
}

/** The command line of `sh -c LINE`, or of `cross-env-shell LINE` once that is unwrapped. */
function innerLine([program = '', flag, line]: string[]): string | undefined {
  if (/^(ba)?sh$/.test(program) && flag === '-c') return line;
  return flag === undefined && /^[\w./-]+ /.test(program) ? program : undefined;
}

function follow(packages: Packages, command: Command): Command[] {
  const { words, cwd } = command;
  const line = innerLine(words);
  if (line !== undefined) return expandText(packages, line, command);
  const listed = listedScripts(words, [...(packages.get(cwd)?.scripts.keys() ?? [])]);
  if (listed) return listed.flatMap((name) => expandCall(packages, { folder: cwd, name, args: [] }, command));

  const call = managerCall(words, cwd);
  if (!call) return [command];
  if (packages.get(call.folder)?.scripts.has(call.name)) {
    const commands = expandCall(packages, call, command);
    // A coverage tool reaches the processes that the script starts.
    return commands.map((each) => ({
      ...each,
      requires: [...command.requires, ...each.requires],
      usesNyc: each.usesNyc ?? command.usesNyc,
    }));
  }
  if (words[0] === 'npm' || call.folder !== cwd || call.name === '') return [command];
  return [{ ...command, ...unwrap([call.name, ...call.args], command) }];
}

function expandText(packages: Packages, script: string, scope: Scope): Command[] {
  const config = [...(packages.get(scope.cwd)?.config ?? [])];
  const variables = new Map([
    ...config.map(([key, value]) => [`npm_package_config_${key}`, value] as const),
    ...Object.entries(scope.env),
  ]);
  let { cwd, env } = scope;
  return parseScript(script, variables).flatMap((shellCommand) => {
    const unwrapped = unwrap(shellCommand.words, { env, requires: [] });
    const [program, argument = '.'] = unwrapped.words;
    if (program === undefined) env = unwrapped.env;
    else if (program === 'cd') cwd = posix.join(cwd, argument, '.');
    else return follow(packages, { ...shellCommand, ...unwrapped, cwd, inheritedEnv: env, via: scope.via });
    return [];
  });
}

function expandCall(packages: Packages, { folder, name, args }: ScriptCall, caller: Scope): Command[] {
  if (caller.via.some((script) => script.folder === folder && script.name === name)) return [];
  const scripts = packages.get(folder)?.scripts;
  const via = [...caller.via, { folder, name }];
  const expand = (script = '') => expandText(packages, script, { cwd: folder, env: caller.env, via });
  return [
    ...expand(scripts?.get(`pre${name}`)),
    ...expand(`${scripts?.get(name) ?? ''} ${quote(args)}`),
    ...expand(scripts?.get(`post${name}`)),
  ];
}

/** Every command that `npm run NAME` would run in a package, in order. */
export function expandScript(packages: Packages, folder: string, name: string): Command[] {
  return expandCall(packages, { folder, name, args: [] }, { cwd: folder, env: {}, via: [] });
}
