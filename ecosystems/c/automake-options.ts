// The options of `configure` without which Automake leaves the touched files out of the build.
import { posix } from 'node:path';
import { captures, unique } from '../../core/util/text.ts';
import { foldersAbove, isUnder, readText } from '../../core/util/tree.ts';
import type { Setting } from './build-system.ts';

const OPTION = /AC_ARG_(ENABLE|WITH)\(\s*\[?([\w-]+)[^]*?(?=\n\n|\n[A-Z]|$)/g;

export async function optionsForTouched({ project, root }: Setting, configureAc: string): Promise<string[]> {
  const conditionals: string[] = [];
  for (const file of [...project.testFiles, ...project.fixFiles]) {
    for (const folder of foldersAbove(file).filter((each) => isUnder(each, root))) {
      const makefile = (await readText(project.merged, posix.join(folder, 'Makefile.am'))) ?? '';
      conditionals.push(...conditionalsAround(makefile, posix.relative(folder, file)));
    }
  }
  return unique(conditionals.flatMap((name) => optionsBehind(name, configureAc)));
}

/** The conditionals that must hold wherever a Makefile.am names a file, or a folder that holds it. */
function conditionalsAround(makefile: string, path: string): string[] {
  const open: string[] = [];
  const mentions: string[][] = [];
  for (const line of makefile.replaceAll('\\\n', ' ').split('\n')) {
    const [keyword = '', ...words] = line.replace(/#.*/, '').split(/[\s=+]+/);
    if (keyword === 'if') open.push(words[0] ?? '');
    else if (keyword === 'else') open.push(negated(open.pop() ?? ''));
    else if (keyword === 'endif') open.pop();
    // What only goes into the release's archive is listed whatever the options.
    else if (!/DIST/.test(keyword) && words.some((word) => word && `${path}/`.startsWith(`${word}/`))) {
      mentions.push(open.filter((name) => !name.startsWith('!')));
    }
  }
  return (mentions[0] ?? []).filter((name) => mentions.every((names) => names.includes(name)));
}

const negated = (name: string) => (name.startsWith('!') ? name.slice(1) : `!${name}`);

/** The options that set the variables which a conditional asks to be on. */
function optionsBehind(conditional: string, configureAc: string): string[] {
  const declared = [...configureAc.matchAll(/AM_CONDITIONAL\(\s*\[?(\w+)\]?\s*,\s*(.*)/g)];
  const condition = declared.find(([, name]) => name === conditional)?.[2];
  const variables = captures(condition, /\$\{?(\w+)\}?"?\s*(?:==?\s*"?x?(?:yes|true|1)|!=\s*"?x?(?:no|false|0))\b/g);
  return [...configureAc.matchAll(OPTION)].flatMap(([call, kind = '', name = '']) => {
    const option = `${kind.toLowerCase()}-${name}`;
    const set = [option.replaceAll('-', '_'), ...captures(call, /\b(\w+)=/g)];
    return variables.some((variable) => set.includes(variable)) ? [`--${option}`] : [];
  });
}
