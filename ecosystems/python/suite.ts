// Finds what the project's own test command would run. Paths are from the repository's root.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { captures, unique } from '../../core/util/text.ts';
import { folderPath, foldersAbove, isUnder, readText, type Tree } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { commandsOf, type CiCommand } from '../shared/ci/jobs.ts';
import { optionValues, type TestCall } from '../shared/ci/test-call.ts';
import { parseIni } from './ini.ts';

export const PYTEST = /^py\.?test$/;
const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_tests?)\.py$/;
/** The word after one of these options may be a path, but is nothing to run. */
const TAKES_A_PATH =
  /^(-[cpkmot]|--(cov|cov-config|ignore|ignore-glob|deselect|rootdir|confcutdir|basetemp|config-file|top-level-directory))$/;

export interface Place {
  project: Project;
  /** Where the tests run. */
  cwd: string;
  ci: TestCall | undefined;
}

/** With no targets, the runner finds the tests itself. */
export interface PytestSuite {
  options: string[];
  targets: string[];
}

/** `ownFolders` leaves out what plain pytest would also find, such as examples. */
export async function pytestSuite(place: Place, settings: string, ownFolders: boolean): Promise<PytestSuite> {
  const { project, cwd } = place;
  const calls = await callsOf(place, PYTEST);
  const touched = touchedSources(project);
  const ignored = calls.map(({ words, cwd: from }) =>
    optionValues(words, '--ignore').map((path) => folderPath(from, path)),
  );
  const options = [
    ...(calls.some(({ words }) => words.includes('--doctest-modules')) ? ['--doctest-modules'] : []),
    ...unique(ignored.flat())
      .filter((path) => ignored.every((paths) => paths.includes(path)) && !touched.some((file) => isUnder(file, path)))
      .map((path) => `--ignore=${posix.relative(cwd, path)}`),
  ];

  const testpaths = settingValues(settings, 'testpaths').flatMap((path) =>
    matches(project.merged, folderPath(cwd, path)),
  );
  const usual = testpaths.length > 0 ? testpaths : [cwd];
  const named = calls.map((call) => pathsIn(call, place)).flatMap((paths) => (paths.length > 0 ? paths : usual));
  const paths = named.length > 0 ? named : usual;
  const homes = touched.map((file) => testpaths.find((path) => isUnder(file, path)) ?? topOf(file, cwd));

  const unentered = settingValues(settings, 'norecursedirs');
  const isHidden = homes.some((home) => unentered.includes(posix.relative(cwd, home)));
  const isCollected = (path: string) => TEST_FILE.test(path) || /doctest-modules/.test(settings + options.join());
  // Where pytest finds nothing else, the repair would only make the same run again.
  const findsOthers = () => {
    const tops = [...homes, ...ownTops(place)];
    return project.merged.paths.some(
      (path) => isUnder(path, cwd) && isCollected(path) && !tops.includes(topOf(path, cwd)),
    );
  };
  const own =
    isHidden || (ownFolders && findsOthers()) ? paths.flatMap((path) => (path === cwd ? ownTops(place) : path)) : paths;
  const all = outermost([...homes, ...own]);
  const isUsual = all.toSorted().join() === outermost(usual).toSorted().join();
  return { options, targets: isUsual ? [] : all.map((path) => posix.relative(cwd, path) || '.') };
}

/** `driver` is the project's own script, which can only name the modules under its folder. */
export async function unittestTargets(place: Place, driver: string | undefined): Promise<string[]> {
  const { project, cwd } = place;
  const homes = touchedSources(project).map((file) => topOf(file, cwd));
  const named = (await callsOf(place, /^unittest$/)).flatMap((call) => pathsIn(call, place));
  const found = (named.length > 0 ? named : [cwd]).flatMap((path) => (path === cwd ? ownTops(place) : path));
  const reach = driver === undefined ? cwd : posix.dirname(posix.join(cwd, driver));
  const all = outermost([...homes, ...found.filter((path) => isUnder(path, reach))]);
  return [...all, ...otherwiseNamed(project)].map((path) => posix.relative(cwd, path));
}

/** Patterns such as `tests/check_*.py`, where more of a folder's files are named like a touched one than as is usual. */
function otherwiseNamed(project: Project): string[] {
  const patterns = touchedSources(project).flatMap((file) => {
    const folder = posix.dirname(file);
    const prefix = /^[a-z]+_/i.exec(posix.basename(file))?.[0];
    if (!prefix || TEST_FILE.test(file)) return [];
    const beside = project.merged.paths.filter((path) => posix.dirname(path) === folder && path.endsWith('.py'));
    const alike = beside.filter((path) => posix.basename(path).startsWith(prefix));
    const usual = beside.filter((path) => TEST_FILE.test(path));
    return alike.length > usual.length ? [posix.join(folder, `${prefix}*.py`)] : [];
  });
  return unique(patterns);
}

/** The runner's calls in CI or, failing that, in tox. Their words are those after the runner's name. */
async function callsOf({ project, cwd, ci }: Place, runner: RegExp): Promise<CiCommand[]> {
  const callsIn = (commands: CiCommand[]) =>
    commands.flatMap(({ words, ...command }) => {
      const start = words.findIndex((word) => runner.test(word));
      const isCall = start >= 0 && !words.includes('install') && (isUnder(command.cwd, cwd) || command.cwd === '.');
      return isCall ? [{ ...command, words: words.slice(start + 1) }] : [];
    });
  const inCi = callsIn(ci?.job ?? []);
  if (inCi.length > 0) return inCi;

  const tox = parseIni(await readText(project.base, posix.join(cwd, 'tox.ini'))).get('testenv');
  const expand = (text = '') =>
    text.replace(/\{(toxinidir|tox_root)\}/g, '.').replace(/\{posargs(?::([^{}]*))?\}/g, '$1');
  const folder = folderPath(cwd, expand(tox?.get('changedir') ?? tox?.get('change_dir')));
  return callsIn(commandsOf({ run: expand(tox?.get('commands')), cwd: folder }));
}

/** The files and folders that a call names, as paths or as modules. */
function pathsIn({ words, cwd: from }: CiCommand, { project, cwd }: Place): string[] {
  return words
    .filter((word, i) => !word.startsWith('-') && !TAKES_A_PATH.test(words[i - 1] ?? ''))
    .flatMap((word) => {
      const module = /^\w+(\.\w+)*$/.test(word) ? word.replaceAll('.', '/') : undefined;
      const spellings = [word.replace(/::.*/, ''), ...(module ? [module, `${module}.py`] : [])];
      return spellings.flatMap((path) => matches(project.merged, folderPath(from, path)));
    })
    .filter((path) => isUnder(path, cwd));
}

/** The files and folders that a path or a pattern stands for. */
function matches({ paths }: Tree, pattern: string): string[] {
  if (!pattern.includes('*')) return paths.some((path) => isUnder(path, pattern)) ? [pattern] : [];
  const isMatch = picomatch(pattern);
  return unique(paths.flatMap((path) => [path, ...foldersAbove(path)])).filter((path) => isMatch(path));
}

/** The words of a setting, in an INI file or in TOML. */
export function settingValues(settings: string, name: string): string[] {
  const setting = new RegExp(String.raw`^${name}[ \t]*[=:][ \t]*(\[[^\]]*\]|.*(?:\r?\n[ \t]+\S.*)*)`, 'm');
  return captures(setting.exec(settings.replace(/#.*/g, ''))?.[1], /([^\s,"'[\]]+)/g);
}

/** The touched files that may hold tests, whatever the project calls those. */
function touchedSources({ testFiles, merged }: Project): string[] {
  const sources = testFiles.filter((file) => file.endsWith('.py') && merged.paths.includes(file));
  const tests = sources.filter((file) => !/(^|\/)(conftest|__init__)\.py$/.test(file));
  return tests.length > 0 ? tests : sources.filter((file) => file.includes('/'));
}

/** The entry of `cwd` that is or holds a file. */
function topOf(file: string, cwd: string): string {
  return posix.join(cwd, posix.relative(cwd, file).split('/')[0] ?? '');
}

/**
 * The test files, test folders and packages with tests at the top of a project. Examples and docs are none of these.
 */
function ownTops({ project: { merged }, cwd }: Place): string[] {
  const tests = merged.paths.filter((path) => isUnder(path, cwd) && TEST_FILE.test(path));
  return unique(tests.map((file) => topOf(file, cwd))).filter(
    (top) => /^src$|(^|[_-]|unit)test/.test(posix.basename(top)) || merged.paths.includes(`${top}/__init__.py`),
  );
}

/** Keeps their order, so that where two files have one module name, the touched one is imported first. */
function outermost(paths: string[]): string[] {
  return unique(paths).filter((path) => !paths.some((other) => other !== path && isUnder(path, other)));
}
