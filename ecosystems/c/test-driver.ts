import { posix } from 'node:path';
import { unique } from '../../core/util/text.ts';
import { foldersAbove, isUnder, readText, type Tree } from '../../core/util/tree.ts';
import { step, testCommand } from '../shared/plan.ts';
import { JOBS, SOURCE, type NativeBuild, type Setting } from './build-system.ts';
import { IF_HEADER_CHANGED } from './makefile.ts';

const DRIVER = /^(run[-_]?tests?|tests?[-_]?runner)(\.(sh|py|pl))?$/i;
const TAKES_ARGUMENTS = /\$\{?[@*1]|sys\.argv|argparse|@ARGV/;
/** It is given a test's name: its path within the tests' folder, with no ending. */
const OPTION_FOR_ONE = /--(single|suite|unit)(?![\w-])/;
/** Debian's packages. They are installed at once, since a driver reports a missing interpreter in its own words. */
const INTERPRETERS: Partial<Record<string, string>> = { '.tcl': 'tcl', '.exp': 'expect', '.rb': 'ruby' };
/** A build that wrote dependency files knows its own headers. */
const REMAKE = `make ${JOBS} $(git ls-files --others ':/*.d' | grep . > /dev/null || echo ${IF_HEADER_CHANGED})`;

/** For tests that no Make target names: the project's own script runs each touched one against the default build. */
export async function planWithDriver({ project, root, ci }: Setting): Promise<NativeBuild | undefined> {
  const { merged, testFiles } = project;
  const drivers = merged.paths.filter((path) => DRIVER.test(posix.basename(path)) && isUnder(path, root));
  const calls = [];
  for (const file of testFiles.filter((path) => merged.paths.includes(path) && !SOURCE.test(path))) {
    const [driver] = foldersAbove(file).flatMap((folder) => drivers.filter((path) => posix.dirname(path) === folder));
    const selection = driver && (await selecting(merged, driver, file));
    if (selection) calls.push({ driver, file, selection });
  }
  if (calls.length === 0) return undefined;
  return {
    systemPackages: unique(calls.flatMap(({ file }) => INTERPRETERS[posix.extname(file)] ?? [])),
    build: [step(REMAKE, root)],
    tests: calls.map(({ driver, file, selection }) => {
      const cwd = posix.dirname(driver);
      const options = { cwd, env: ci?.env ?? {}, targets: [posix.relative(cwd, file)] };
      return testCommand('program', [`./${posix.basename(driver)}`, ...selection], options);
    }),
    evidence: calls.map(({ driver, selection }) => ({ choice: 'tests', value: selection.join(' '), source: driver })),
  };
}

/** The arguments that make a driver run one file. Undefined if it takes none, or the file is a part of the driver. */
async function selecting(tree: Tree, driver: string, file: string): Promise<string[] | undefined> {
  const cwd = posix.dirname(driver);
  const text = (await readText(tree, driver)) ?? '';
  const named = unique(text.match(/[\w./-]+\.\w+/g) ?? []).map((path) => posix.join(cwd, path));
  if (!TAKES_ARGUMENTS.test(text) || [driver, ...named].includes(file)) return undefined;
  if (/(^|\/)(support|helpers?|assets|fixtures|data)\//.test(file)) return undefined;

  const parts = await Promise.all(
    named.filter((path) => tree.paths.includes(path)).map((path) => readText(tree, path)),
  );
  const [option] = OPTION_FOR_ONE.exec([text, ...parts].join('\n')) ?? [];
  const path = posix.relative(cwd, file);
  return option ? [option, path.replace(/^tests?\/|\.\w+$/g, '')] : [path];
}
