// For tests that are scripts or data of the project's own harness. Each is run by itself, against the default build.
import { posix } from 'node:path';
import { WORKDIR, type TestCommand } from '../../../core/image/recipe.ts';
import { escapePattern, unique } from '../../../core/util/text.ts';
import { isUnder, readText, type Tree } from '../../../core/util/tree.ts';
import { testCommand } from '../../shared/plan.ts';
import { SOURCE, type NativeBuild, type Setting } from '../build-system.ts';
import { isDriver, throughDriver, type Way } from './driver.ts';
import { interpreterOf, isScript } from './interpreters.ts';

/** The repair that takes the build system's tests in place of the harness's, or the other way round. */
export const OTHER_TEST_COMMAND = 'other-test-command';

const NO_TEST =
  /(^|\/)(support|helpers?|assets|fixtures|data|lib|utils?)\/|(^|[/_-])(lib|common|helpers?|utils?|functions|conftest|__init__)\.\w+$|\.(h|hh|hpp|am|in|cmake|build|md)$|(^|\/)(CMakeLists\.txt|Makefile|\.[^/]+)$/;
const EXPECTED_OUTPUT = /\.(out|ok|exp|expect(ed)?|result|ref|golden|stdout|stderr|err)$/;
const PYTHON_TESTS = /^\s*def test|unittest\.TestCase/m;
/** Untouched tests beside the touched ones guard against regressions. */
const MAX_NEIGHBOURS = 8;

type Harness = Pick<NativeBuild, 'systemPackages' | 'tests' | 'evidence'>;

/** The harness, unless a build file that matches `declaring` has the touched scripts run already. */
export async function chooseHarness(setting: Setting, buildFolder: string, declaring: RegExp | undefined) {
  const { project, repairs } = setting;
  const harness = await planHarness(setting, buildFolder);
  if (!harness || !declaring) return harness;
  const paths = project.merged.paths.filter((path) => declaring.test(path)).slice(0, 300);
  const text = (await Promise.all(paths.map((path) => readText(project.merged, path)))).join('\n');
  const names = [...project.testFiles, ...harness.evidence.map(({ source }) => source)].flatMap((path) => {
    const { name, base, ext } = posix.parse(path);
    return [base, ...(name.length > 4 ? [name] : []), ...(ext ? [`*${ext}`] : [])];
  });
  const isDeclared = new RegExp(`(?<![\\w-])(${names.map(escapePattern).join('|')})(?![\\w-])`).test(text);
  return isDeclared === repairs.includes(OTHER_TEST_COMMAND) ? harness : undefined;
}

export async function planHarness(
  { project, root, ci, repairs }: Setting,
  buildFolder: string,
): Promise<Harness | undefined> {
  const { merged, testFiles } = project;
  if (testFiles.some((path) => SOURCE.test(path)) && !repairs.includes(OTHER_TEST_COMMAND)) return undefined;
  const touched = testFiles.filter((path) => merged.paths.includes(path)).map((path) => inputOf(merged, path));
  const groups = new Map<string, Way & { files: string[] }>();
  for (const file of unique(touched).filter(mayBeTest)) {
    const way = await wayFor(merged, root, file);
    const key = JSON.stringify([way?.cwd, way?.argv]);
    if (way) groups.set(key, { ...way, files: [...(groups.get(key)?.files ?? []), file] });
  }
  if (groups.size === 0) return undefined;

  // Scripts call the project's programs by name.
  const folders = unique(
    [buildFolder, root].flatMap((top) => ['.', 'bin', 'src'].map((name) => posix.join(WORKDIR, top, name))),
  );
  const env = { ...ci?.env, PATH: [...folders, '/usr/local/bin', '/usr/bin', '/usr/sbin', '/bin'].join(':') };
  const tests: TestCommand[] = [];
  const taken = new Set([...groups.values()].flatMap(({ files }) => files));
  for (const { cwd, argv, files } of groups.values()) {
    const others = [];
    for (const file of neighboursOf(merged, files).filter((path) => !taken.has(path))) {
      if ((await wayFor(merged, root, file))?.argv.join() === argv.join()) others.push(file);
    }
    for (const file of others) taken.add(file);
    const targets = [...files, ...others].map((file) => posix.relative(cwd, file));
    tests.push(testCommand(argv.includes('pytest') ? 'pytest' : 'program', argv, { cwd, env, targets }));
  }
  return {
    systemPackages: unique([...groups.values()].flatMap(({ packages }) => packages)),
    tests,
    evidence: [...groups.values()].map(({ argv, source }) => ({ choice: 'tests', value: argv.join(' '), source })),
  };
}

const mayBeTest = (path: string) => !SOURCE.test(path) && !NO_TEST.test(path) && !isDriver(path);

/** A file of expected output stands for the test of the same name. */
function inputOf({ paths }: Tree, path: string): string {
  const stem = path.replace(EXPECTED_OUTPUT, '');
  const isInput = (other: string) =>
    (other === stem || other.replace(/\.\w+$/, '') === stem) && !EXPECTED_OUTPUT.test(other);
  return (stem !== path && paths.find(isInput)) || path;
}

async function wayFor(tree: Tree, buildRoot: string, file: string): Promise<Way | undefined> {
  const root = isUnder(file, buildRoot) ? buildRoot : '.';
  const text = (await readText(tree, file)) ?? '';
  const driven = await throughDriver(tree, root, file);
  if (driven || !isScript(file, text)) return driven;
  if (/(^|\/)test[^/]*\.py$|_test\.py$/.test(file) && PYTHON_TESTS.test(text)) {
    const argv = ['python3', '-m', 'pytest', '-o', 'python_files=test*.py *_test.py'];
    return { cwd: root, argv, packages: ['python3-pytest', 'python-is-python3'], source: file };
  }
  const { argv, packages } = interpreterOf(file, text);
  const folder = posix.dirname(file);
  // It is written for its own folder if it names a file there, or one above.
  const isLocal = [...text.matchAll(/(?<![\w$})/.])(\.\.?\/[\w.-]+)/g)].some(
    ([, path = '']) => path.startsWith('..') || tree.paths.includes(posix.join(folder, path)),
  );
  return { cwd: isLocal ? folder : root, argv: [...argv, '{path}'], packages, source: file };
}

/** The files of the same kind that come next to these in their folder. */
function neighboursOf({ paths }: Tree, files: string[]): string[] {
  const kindOf = (path: string) => `${posix.dirname(path)}/*${posix.extname(path)}`;
  const alike = paths.filter((path) => files.map(kindOf).includes(kindOf(path)) && mayBeTest(path));
  const start = Math.max(0, alike.findIndex((path) => files.includes(path)) - MAX_NEIGHBOURS / 2);
  return alike.filter((path) => !files.includes(path)).slice(start, start + MAX_NEIGHBOURS);
}
