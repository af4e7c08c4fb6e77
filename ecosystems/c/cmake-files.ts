// Reads the CMake files that a build on Linux would read, without running them.
import { posix } from 'node:path';
import { folderPath, readText, type Tree } from '../../core/util/tree.ts';

export interface Command {
  /** In lower case. */
  name: string;
  /** Without quotes. Variables are not expanded. */
  args: string[];
  /** The words of the conditions around it, on whichever branch it stands. */
  guards: string[];
  /** The package whose `Find` module it is in. */
  finding?: string;
}

export type Call = Pick<Command, 'name' | 'args'>;

const TOKEN = /#\[(=*)\[[^]*?\]\1\]|#.*|"(?:\\[^]|[^"\\])*"|[()]|[^\s()#"]+/g;
const OTHER_SYSTEMS = ['WIN32', 'MSVC', 'MINGW', 'MSYS', 'CYGWIN', 'APPLE', 'IOS', 'ANDROID', 'EMSCRIPTEN', 'XCODE'];
const MAX_FILES = 300;

export function parseCmake(text: string): Call[] {
  const commands: Call[] = [];
  let name = '';
  let depth = 0;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token.startsWith('#')) continue;
    if (token === '(' && depth++ === 0) commands.push({ name, args: [] });
    else if (token === ')') depth = Math.max(0, depth - 1);
    else if (depth === 0) name = token.toLowerCase();
    else if (token !== '(') commands.at(-1)?.args.push(token.replace(/^"([^]*)"$/, '$1'));
  }
  return commands;
}

/** The file or folder that a word in the CMakeLists.txt of `folder` names. */
export function pathIn(name: string, folder: string, root: string): string {
  return folderPath(/^\$\{(?!CMAKE_CURRENT)/.test(name) ? root : folder, name.replace(/^\$\{\w+_DIR\}/, '.'));
}

/** The terms of an `if`, or undefined if it mixes AND with OR. A term has a `name` only if it is a lone variable. */
export function termsOf(words: string[]): { text: string; name: string; isNegated: boolean }[] | undefined {
  if (words.includes('AND') && words.includes('OR')) return undefined;
  const texts = words.join(' ').split(/ (?:AND|OR) /);
  return texts.map((text) => {
    const [, not, name = ''] = /^(NOT )?(?:\$\{)?(\w+)\}?$/.exec(text) ?? [];
    return { text, name, isNegated: Boolean(not) };
  });
}

/** Undefined unless the known switches decide it. */
function holds(words: string[], switches: Map<string, boolean>): boolean | undefined {
  const parts = termsOf(words)?.map(({ text, name, isNegated }) => {
    const value = /^CMAKE_SYSTEM_NAME \w+ (Windows|Darwin|\w+BSD|SunOS)$/.test(text) ? false : switches.get(name);
    return value === undefined ? undefined : value !== isNegated;
  });
  if (!parts) return undefined;
  const decisive = words.includes('OR');
  return parts.includes(decisive) ? decisive : parts.includes(undefined) ? undefined : !decisive;
}

interface Branch {
  words: string[];
  isSkipped: boolean;
  /** An earlier branch of the same `if` is known to be taken. */
  isSettled: boolean;
}

/**
 * The commands of a project, less those on branches that cannot be taken. `choose` gives the value that the recipe
 * sets an option to, if it sets one.
 */
export async function readCmake(tree: Tree, root: string, choose: (option: string) => boolean | undefined) {
  const switches = new Map([...OTHER_SYSTEMS.map((name) => [name, false] as const), ['UNIX', true]]);
  const modules = new Map(
    tree.paths.filter((path) => path.endsWith('.cmake')).map((path) => [posix.basename(path), path]),
  );
  const seen = new Set<string>();
  const commands: Command[] = [];

  async function read(path: string | undefined, folder: string, finding?: string): Promise<void> {
    if (path === undefined || seen.has(path) || seen.size > MAX_FILES) return;
    const branches: Branch[] = [];
    seen.add(path);
    for (const { name, args } of parseCmake((await readText(tree, path)) ?? '')) {
      const before = ['elseif', 'else', 'endif'].includes(name) ? branches.pop() : undefined;
      if (['if', 'elseif', 'else'].includes(name)) {
        const value = name === 'else' || holds(args, switches);
        const isSettled = before?.isSettled ?? false;
        const words = [...(before?.words ?? []), ...args];
        branches.push({ words, isSkipped: isSettled || value === false, isSettled: isSettled || value === true });
      }
      if (branches.slice(0, /^(else)?if$/.test(name) ? -1 : undefined).some(({ isSkipped }) => isSkipped)) continue;
      commands.push({ name, args, guards: branches.flatMap(({ words }) => words), finding });

      const [first = '', , initial = 'OFF'] = args;
      if (name === 'option') {
        const value = choose(first) ?? (initial.includes('$') ? undefined : /^(ON|TRUE|YES|1)$/i.test(initial));
        if (value !== undefined) switches.set(first, value);
      } else if (name === 'set') switches.delete(first);
      else if (name === 'include') await read(modules.get(posix.basename(first, '.cmake') + '.cmake'), folder, finding);
      else if (name === 'find_package') await read(modules.get(`Find${first}.cmake`), folder, finding ?? first);
      else if (name === 'add_subdirectory') {
        const inner = pathIn(first, folder, root);
        await read(posix.join(inner, 'CMakeLists.txt'), inner);
      }
    }
  }
  await read(posix.join(root, 'CMakeLists.txt'), root);
  return commands;
}
