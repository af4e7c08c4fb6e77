import { posix } from 'node:path';
import picomatch from 'picomatch';
import { WORKDIR, type TestCommand } from '../../core/image/recipe.ts';
import { unique } from '../../core/util/text.ts';
import { foldersAbove, readText, type Tree } from '../../core/util/tree.ts';
import type { Project } from '../ecosystem.ts';
import { optionValues, type TestCall } from '../shared/ci/test-call.ts';
import { testCommand } from '../shared/plan.ts';
import { DJANGO_SETTINGS, findDjangoSettings } from './django.ts';
import { importPath } from './checkout.ts';
import { nameOf } from './requirement.ts';
import { PYTEST, pytestSuite, unittestTargets } from './suite.ts';

/** Scripts that set a project up for unittest, and take the modules to run. The words after each are its options. */
const DRIVERS: Record<string, string[] | undefined> = { 'runtests.py': [], 'run_tests.py': [], 'manage.py': ['test'] };

export async function pytestSettings(tree: Tree, folder: string): Promise<string> {
  const names = ['pytest.toml', 'pytest.ini', '.pytest.ini', 'tox.ini', 'setup.cfg', 'pyproject.toml'];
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
  const ciEnv = ci && (callsPytest === true || ci.words.includes('unittest')) ? ci.env : {};

  const usesDjango = requirements.some((each) => /^django|^pytest-django$/.test(nameOf(each)));
  const django = usesDjango ? await findDjangoSettings(project, cwd, settings, ci) : undefined;

  const driver = driverOf(project, cwd);
  const knowsPytest = settings !== '' || requirements.some((each) => nameOf(each) === 'pytest');
  const prefersUnittest = !knowsPytest && Boolean(driver ?? ci?.words.includes('unittest'));
  if (prefersUnittest !== repairs.includes('other-runner')) {
    const targets = await unittestTargets(place, driver?.[0]);
    return testCommand('unittest', ['python', ...(driver ?? ['-m', 'unittest'])], { cwd, env: ciEnv, targets });
  }

  const markers = optionValues(callsPytest ? (ci?.words ?? []) : [], '-m').filter((value) =>
    /^not [\w ]+$/.test(value),
  );
  const otherNames = settings.includes('python_files') ? [] : await otherTestNames(project);
  const suite = await pytestSuite(place, settings, repairs.includes('own-folders'));
  const options = [
    ...suite.options,
    ...markers.slice(0, 1).flatMap((value) => ['-m', value]),
    ...(repairs.includes('allow-warnings') ? ['-W', 'default', '-o', 'filterwarnings='] : []),
    ...(otherNames.length > 0
      ? ['-o', `python_files=${unique(['test*.py', '*_test.py', ...otherNames]).join(' ')}`]
      : []),
  ];
  const env = {
    ...ciEnv,
    ...(django && { [DJANGO_SETTINGS]: django.module }),
    ...(django &&
      django.root !== cwd && {
        PYTHONPATH: `${posix.join(WORKDIR, django.root)}:${importPath(folder, project.base.paths)}`,
      }),
  };
  return testCommand('pytest', ['python', '-m', 'pytest', ...options], { cwd, env, targets: suite.targets });
}

/** Patterns for the touched tests that unittest or nose would find, and pytest would not. */
async function otherTestNames({ testFiles, merged }: Project): Promise<string[]> {
  const patterns = [];
  for (const file of testFiles.filter((path) =>
    /^(?!test_|conftest|__init__)[\w-]+(?<!_test)\.py$/.test(posix.basename(path)),
  )) {
    const name = posix.basename(file);
    const usual = ['test*.py', '*_tests.py', 'Test*.py', '*Test.py', '*Tests.py'].find((each) =>
      picomatch.isMatch(name, each),
    );
    // Beside files that are named as tests, one with another name is a helper or a sample.
    const isAmongTests = merged.paths.some((path) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path));
    if (usual) patterns.push(usual);
    else if (!isAmongTests && /^\s*def test/m.test((await readText(merged, file)) ?? '')) patterns.push(name);
  }
  return patterns;
}

/** The outermost such script above the touched tests, with its options. */
function driverOf({ base, testFiles }: Project, cwd: string): string[] | undefined {
  const folders = unique(testFiles.flatMap((file) => foldersAbove(file).reverse()));
  const paths = folders.flatMap((folder) => Object.keys(DRIVERS).map((name) => posix.join(folder, name)));
  const path = paths.find((each) => base.paths.includes(each));
  return path === undefined ? undefined : [posix.relative(cwd, path), ...(DRIVERS[posix.basename(path)] ?? [])];
}
