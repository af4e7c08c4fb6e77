// Finds the options without which CMake never gets to a test, whatever they are called.
import { posix } from 'node:path';
import { foldersAbove, isUnder, readText, type Tree } from '../../core/util/tree.ts';
import { parseCmake, pathIn, termsOf, type Call } from './cmake-files.ts';
import { UNUSUAL_TESTS } from './cmake-options.ts';

type Switch = [name: string, value: boolean];

/** The words of an `if`, and what they must come to. */
interface Condition {
  words: string[];
  holds: boolean;
}

/** `options` are those that the project declares, each with the value that it gets anyway, if any. */
export async function switchesToReach(
  tree: Tree,
  root: string,
  tests: readonly string[],
  options: ReadonlyMap<string, boolean | undefined>,
): Promise<Map<string, boolean>> {
  const byTest: Switch[][] = [];
  for (const test of tests) {
    const conditions = [];
    for (const folder of foldersAbove(test).filter((each) => isUnder(each, root))) {
      const text = (await readText(tree, posix.join(folder, 'CMakeLists.txt'))) ?? '';
      const leadsToTest = ({ name, args }: Call) =>
        name === 'add_subdirectory'
          ? isUnder(test, pathIn(args[0] ?? '', folder, root))
          : args.some((arg) => pathIn(arg, folder, root) === test);
      conditions.push(...conditionsFor(text, leadsToTest));
    }
    byTest.push(conditions.flatMap((condition) => switchesFor(condition, options)));
  }
  // Fuzzers and tests for a GPU seldom build, and would take the other touched tests down with them.
  const usual = byTest.filter((switches) => !switches.some(([name, value]) => value && UNUSUAL_TESTS.test(name)));
  return new Map((usual.length > 0 ? usual : byTest).flat());
}

/** Those around the first call that leads to the test, and those that avoid each `return` before it. */
function conditionsFor(text: string, leadsToTest: (call: Call) => boolean): Condition[] {
  const open: Condition[][] = [];
  const returns: Condition[][] = [];
  for (const call of parseCmake(text)) {
    const { name, args } = call;
    const before = /^(else|elseif|end(if|function|macro))$/.test(name) ? (open.pop() ?? []) : [];
    const failed = before.map(({ words }) => ({ words, holds: false }));
    if (name === 'if' || name === 'elseif') open.push([...failed, { words: args, holds: true }]);
    else if (name === 'else') open.push(failed);
    // What returns from a function does not end the file. No option decides this condition.
    else if (name === 'function' || name === 'macro') open.push([{ words: [], holds: true }]);
    else if (name === 'return') returns.push(open.flat());
    else if (leadsToTest(call)) {
      const around = open.flat();
      const own = returns.map((conditions) => conditions.filter((each) => !around.includes(each)));
      const avoided = own.filter(({ length }) => length === 1).flat();
      return [...avoided.map(({ words, holds }) => ({ words, holds: !holds })), ...around];
    }
  }
  return [];
}

function switchesFor({ words, holds }: Condition, options: ReadonlyMap<string, boolean | undefined>): Switch[] {
  const switches = (termsOf(words) ?? [])
    .filter(({ name }) => options.has(name))
    .map(({ name, isNegated }): Switch => [name, holds !== isNegated]);
  const isOneEnough = words.includes(holds ? 'OR' : 'AND');
  if (!isOneEnough) return switches;
  return switches.some(([name, value]) => options.get(name) === value) ? [] : switches.slice(0, 1);
}
