import { posix } from 'node:path';
import type { TestCommand } from '../../core/image/recipe.ts';
import { unique } from '../../core/util/text.ts';
import { foldersAbove, readText, type Tree } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { optionValues, type TestCall } from '../shared/ci/test-call.ts';
import { testCommand } from '../shared/plan.ts';
import { nameOf } from './requirements.ts';
import { PYTEST, pytestSuite, unittestTargets } from './suite.ts';

/** Scripts that set a project up for unittest, and take the modules to run. The words after each are its options. */
const DRIVERS: Record<string, string[] | undefined> = { 'runtests.py': [], 'run_tests.py': [], 'manage.py': ['test'] };

export async function pytestSettings(tree: Tree, folder: string): Promise<string> {
  const names = ['pytest.ini', 'tox.ini', 'setup.cfg', 'pyproject.toml'];
  const texts = await Promise.all(names.map((name) => readText(tree, posix.join(folder, name))));
  return texts.flatMap((text) => text?.match(/^\[(tool[:.])?pytest.*\](\r?\n(?!\[).*)*/m)?.[0] ?? []).join('\n');
}

export async function testCommandOf(
  project: Project,
  folder: string,
  ci: TestCall | undefined,
  requirements: string[],
  repairs: readonly string[],
): Promise<TestCommand> {
  const { testFiles } = project;
  const cwd = testFiles.every((file) => foldersAbove(file).includes(folder)) ? folder : '.';
  const settings = await pytestSettings(project.merged, cwd);
  const place = { project, cwd, ci };
  const callsPytest = ci?.words.some((word) => PYTEST.test(word));
  // tox and nox keep the job's variables from the tests.
  const env = ci && (callsPytest === true || ci.words.includes('unittest')) ? ci.env : {};

  const driver = driverOf(project, cwd);
  const knowsPytest = settings !== '' || requirements.some((each) => nameOf(each) === 'pytest');
  const prefersUnittest = !knowsPytest && Boolean(driver ?? ci?.words.includes('unittest'));
  if (prefersUnittest !== repairs.includes('other-runner')) {
    const targets = await unittestTargets(place, driver?.[0]);
    return testCommand('unittest', ['python', ...(driver ?? ['-m', 'unittest'])], { cwd, env, targets });
  }

  const markers = optionValues(callsPytest ? (ci?.words ?? []) : [], '-m').filter((value) =>
    /^not [\w ]+$/.test(value),
  );
  // unittest's files need only begin with `test`.
  const hasOtherNames =
    !settings.includes('python_files') && testFiles.some((file) => /(^|\/)test(?!_)[^/]*\.py$/.test(file));
  const suite = await pytestSuite(place, settings, repairs.includes('own-folders'));
  const options = [
    ...suite.options,
    ...markers.slice(0, 1).flatMap((value) => ['-m', value]),
    ...(repairs.includes('allow-warnings') ? ['-W', 'default', '-o', 'filterwarnings='] : []),
    ...(hasOtherNames ? ['-o', 'python_files=test*.py *_test.py'] : []),
  ];
  return testCommand('pytest', ['python', '-m', 'pytest', ...options], { cwd, env, targets: suite.targets });
}

/** The outermost such script above the touched tests, with its options. */
function driverOf({ base, testFiles }: Project, cwd: string): string[] | undefined {
  const folders = unique(testFiles.flatMap((file) => foldersAbove(file).reverse()));
  const paths = folders.flatMap((folder) => Object.keys(DRIVERS).map((name) => posix.join(folder, name)));
  const path = paths.find((each) => base.paths.includes(each));
  return path === undefined ? undefined : [posix.relative(cwd, path), ...(DRIVERS[posix.basename(path)] ?? [])];
}
