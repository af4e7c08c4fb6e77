// A noxfile is a program. Only the literal arguments of `install`, in the session that runs the tests, are read.
import { posix } from 'node:path';
import { captures } from '../../../core/util/text.ts';
import { readText, type Tree } from '../../../core/util/tree.ts';
import { readLines, type Listed } from '../requirements.ts';
import { installedBy } from './pip-install.ts';

const STRING = /(?<![\w"'])(?:"([^"\n]*)"|'([^'\n]*)')/g;
/** What stands between a call's parentheses, which may hold one more pair. */
const INSTALL = /\.install\(((?:[^()]|\([^()]*\))*)\)/g;

export async function fromNox(tree: Tree, folder: string): Promise<Listed> {
  const text = ((await readText(tree, posix.join(folder, 'noxfile.py'))) ?? '').replace(/(^|\s)#.*/g, '');
  const sessions = text.split(/^def /m).filter((body) => /\.run\([^)]*["'](py\.?test|unittest)["']/.test(body));
  const session = sessions.find((body) => /^(tests?|unit\w*|default)\(/.test(body)) ?? sessions[0];
  const listNamed = (name: string) => new RegExp(`^${name}\\b[^=\\n]*= *[[(]([^]*?)[\\])]$`, 'm').exec(text)?.[1] ?? '';
  const lines = captures(session, INSTALL).flatMap((call) => {
    const spread = call.replace(/(?<=^|[\s,])\*(\w+)/g, (_all, name: string) => listNamed(name));
    return installedBy([...spread.matchAll(STRING)].map(([, double, single]) => double ?? single ?? ''));
  });
  return readLines(tree, folder, lines.join('\n'));
}
