// Follows a job's commands into the repository's shell scripts and Make targets.
import { posix } from 'node:path';
import { WORKDIR } from '../../../core/image/recipe.ts';
import { fileIn, readText, type Tree } from '../../../core/util/tree.ts';
import { commandsIn, openShell, pathFrom, type CiCommand, type Shell } from './commands.ts';
import { MAX_DEPTH, Strings, type Script, type Variables } from './draft.ts';
import { recipeOf } from './makefile.ts';

const MAX_COMMANDS = 2000;
/** Wrappers and generated scripts are long, and say nothing about the project. */
const GENERATED = /^(configure|gradlew|mvnw|bootstrap|autogen\.sh|sbt)$/;
const OWN_FOLDER = /(?:\$\(|`)\s*dirname (?:-- )?"?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\s*[)`]/g;

/** The values of an option, whether written `--name value` or `--name=value`. */
export function optionValues(words: readonly string[], ...names: string[]): string[] {
  return words.flatMap((word, i) => {
    if (names.includes(word)) return words[i + 1] ?? [];
    const name = names.find((each) => word.startsWith(`${each}=`));
    return name ? [word.slice(name.length + 1)] : [];
  });
}

interface Called {
  run: string;
  shell: Shell;
}

async function scriptCalled(tree: Tree, { words, program, cwd, env }: CiCommand, caller: Shell): Promise<Called[]> {
  const isSourced = program === '.' || program === 'source';
  const isRead = isSourced || /^(ba)?sh$/.test(words[0] ?? '');
  const inline = isRead ? optionValues(words, '-c')[0] : undefined;
  if (inline) return [{ run: inline, shell: openShell({ cwd, env }, caller.forLater) }];
  const [file = '', ...args] = isRead
    ? words.slice(1).filter((word) => !word.startsWith('-'))
    : [program, ...words.slice(1)];
  const path = isRead || file.includes('/') ? pathFrom(cwd, file) : undefined;
  const text =
    path && !GENERATED.test(posix.basename(path)) && tree.paths.includes(path) && (await readText(tree, path));
  if (!text || !(isRead || path.endsWith('.sh') || /^#!.*\b(ba)?sh\b/.test(text))) return [];
  const shell = isSourced ? caller : openShell({ cwd, env }, caller.forLater);
  for (const [i, value] of args.entries()) shell.local[i + 1] = value;
  return [{ run: text.replace(OWN_FOLDER, () => posix.join(WORKDIR, posix.dirname(path))), shell }];
}

async function targetsCalled(tree: Tree, { words, cwd, env }: CiCommand): Promise<Called[]> {
  const folder = pathFrom(cwd, optionValues(words, '-C', '--directory')[0] ?? '.') ?? cwd;
  const named = optionValues(words, '-f', '--file');
  const path = fileIn(tree, folder, named.length > 0 ? named : ['GNUmakefile', 'makefile', 'Makefile']);
  const makefile = path && (await readText(tree, path));
  if (!makefile) return [];
  const targets = words.filter((word, i) => i > 0 && !/^-|=|^\d+$/.test(word) && !/^-[Cf]$/.test(words[i - 1] ?? ''));
  const recipe = recipeOf(makefile, targets, env, Strings.parse(words));
  return recipe.lines.map((run) => ({ run, shell: openShell({ cwd: folder, env: recipe.env }) }));
}

/** A job's commands. One that calls a script or a Make target is followed by the commands of that. */
export async function commandsOfJob(tree: Tree, scripts: readonly Script[]): Promise<CiCommand[]> {
  const commands: CiCommand[] = [];
  async function follow({ run, shell }: Called, callers: string[]): Promise<void> {
    for (const command of commandsIn(run, shell)) {
      if (commands.length >= MAX_COMMANDS) return;
      commands.push(callers.length > 0 ? { ...command, callers } : command);
      const call = command.words.join(' ');
      if (callers.length >= MAX_DEPTH || callers.includes(call)) continue;
      const called = /^g?make$/.test(command.words[0] ?? '')
        ? targetsCalled(tree, command)
        : scriptCalled(tree, command, shell);
      for (const each of await called) await follow(each, [...callers, call]);
    }
  }
  const forLater: Variables = {};
  for (const { run, ...place } of scripts) await follow({ run, shell: openShell(place, forLater) }, []);
  return commands;
}
