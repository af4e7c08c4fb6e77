// A driver is the project's own script that runs the tests that it is given, such as `runtest` or `run-tests.py`.
import { posix } from 'node:path';
import { unique } from '../../../core/util/text.ts';
import { foldersAbove, isUnder, readText, type Tree } from '../../../core/util/tree.ts';
import { interpreterOf } from './interpreters.ts';

const DRIVER =
  /^(run[-_]?(all[-_]?)?tests?|tests?[-_]?(runner|driver)|regress)(\.(sh|py|pl|tcl|rb))?$|^(run|runner|test)\.(sh|py|pl|tcl)$/i;
const TAKES_ARGUMENTS = /\$\{?[@*1]|sys\.argv|argparse|optparse|ARGV|\$argv/;
/** It is given a test's name: its path within the tests' folder, with no ending. */
const OPTION_FOR_ONE = /--(single|suite|unit)(?![\w-])/;

/** How to run each of a kind of file. In `argv`, `{path}` or `{name}` stands for the file. */
export interface Way {
  cwd: string;
  argv: string[];
  packages: string[];
  /** The file from which it is known. */
  source: string;
}

export const isDriver = (path: string) => DRIVER.test(posix.basename(path));

/** The nearest driver above a file that takes arguments, unless the file is a part of it. */
export async function throughDriver(tree: Tree, root: string, file: string): Promise<Way | undefined> {
  const drivers = tree.paths.filter((path) => isDriver(path) && isUnder(path, root));
  const precise = drivers.filter((path) => /test/.test(posix.basename(path)));
  for (const source of foldersAbove(file).flatMap((folder) =>
    unique([...precise, ...drivers]).filter((path) => posix.dirname(path) === folder),
  )) {
    const cwd = posix.dirname(source);
    const text = (await readText(tree, source)) ?? '';
    const named = unique(text.match(/[\w./-]+\.\w+/g) ?? []).map((path) => posix.join(cwd, path));
    if (!TAKES_ARGUMENTS.test(text) || [source, ...named].includes(file)) continue;

    const parts = await Promise.all(
      named.filter((path) => tree.paths.includes(path)).map((path) => readText(tree, path)),
    );
    const [option] = OPTION_FOR_ONE.exec([text, ...parts].join('\n')) ?? [];
    const { argv, packages } = interpreterOf(source, text);
    return {
      cwd,
      source,
      argv: [...argv, `./${posix.basename(source)}`, ...(option ? [option, '{name}'] : ['{path}'])],
      packages: [...packages, ...interpreterOf(file, '').packages],
    };
  }
  return undefined;
}
