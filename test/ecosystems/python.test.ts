import { expect, test } from 'vitest';
import { fromPoetry } from '../../ecosystems/python/poetry.ts';
import { planOf, projectOf, stagedText, type ProjectFiles } from '../support/projects.ts';

const planFor = (files: ProjectFiles, repairs: string[] = [], fix: ProjectFiles = {}) =>
  planOf(projectOf(files, { testFiles: ['tests/test_a.py'], fixFiles: ['lib/a.py'], fix }), repairs);

async function requirementsOf(...args: Parameters<typeof planFor>): Promise<string[]> {
  const lines = stagedText(await planFor(...args), 'requirements.txt')
    .trim()
    .split('\n');
  return lines.filter((line) => !/^(pip|setuptools|wheel|pytest)$/.test(line));
}

const project = (rest: string) => ({ 'pyproject.toml': `[project]\nname = "lib"\n${rest}` });

test.each<[string, ProjectFiles, string[]]>([
  [
    'setup.py',
    {
      'setup.py': 'needs = ["six>=1"]\nsetup(install_requires=needs, extras_require={"test": ["mock"], "docs": ["x"]})',
    },
    ['mock', 'six>=1'],
  ],
  ['a template in setup.py', { 'setup.py': 'setup(install_requires=["six>=%s" % least])' }, ['six']],
  [
    'setup.cfg',
    {
      'setup.cfg':
        '[metadata]\nname = lib\n[options]\ninstall_requires =\n  six\n[options.extras_require]\ntesting =\n  mock',
    },
    ['mock', 'six'],
  ],
  [
    'an extra that names another',
    project('[project.optional-dependencies]\ntest = ["lib[fast]"]\nfast = ["ujson"]'),
    ['ujson'],
  ],
  ['a group for development, without its linters', project('[dependency-groups]\ndev = ["mock", "black"]'), ['mock']],
  [
    'requirements files',
    { 'requirements/base.txt': 'six  # why', 'requirements/test.txt': '-r base.txt\nmock' },
    ['mock', 'six'],
  ],
  ['tox', { ...project(''), 'tox.ini': '[testenv]\ndeps =\n  mock\n  py27: enum34' }, ['mock']],
  ['pytest settings', { ...project(''), 'pytest.ini': '[pytest]\naddopts = --cov lib' }, ['pytest-cov']],
])('test packages come from %s', async (_name, files, expected) => {
  expect(await requirementsOf(files)).toEqual(expected);
});

test("no repair installs a stranger's package in place of the project's own module", async () => {
  expect(await requirementsOf(project(''), ['add helper', 'add lib', 'add numpy'], { 'helper.py': '' })).toEqual([
    'numpy',
  ]);
});

test('packages are as of the commit, and a later date is used only if the project itself can be kept out', async () => {
  const dateOf = async (files: ProjectFiles, repairs: string[]) =>
    /--exclude-newer\\?=(\d{4}-\d\d)/.exec(
      JSON.stringify((await planFor(files, repairs)).recipe.dependencies.install).replaceAll('\\', ''),
    )?.[1];
  expect(await dateOf(project(''), [])).toBe('2024-01');
  expect(await dateOf(project(''), ['merge-date'])).toBe('2024-03');
  expect(await dateOf(project(''), ['a-year-later'])).toBe('2025-03');
  expect(await dateOf({ 'setup.py': 'setup(name=computed())' }, ['a-year-later'])).toBe('2024-01');
});

test('a package that the fix adds is installed and flagged', async () => {
  const fix = project('dependencies = ["six"]');
  expect(await requirementsOf(project(''), [], fix)).toEqual(['six']);
  expect((await planFor(project(''), [], fix)).flags).toEqual(['fix-adds-dependencies']);
});

test.each<[ProjectFiles, string]>([
  [project(''), '3.11'],
  [{ ...project(''), '.python-version': '3.9.1\n' }, '3.9'],
  [{ ...project(''), '.travis.yml': 'python: [2.7, 3.8, 3.10, nightly]' }, '3.10'],
  [project('requires-python = ">=3.12"'), '3.12'],
  [project('requires-python = ">=3.6,<3.9"'), '3.8'],
])('%j runs on Python %s', async (files, version) => {
  expect((await planFor(files)).recipe.toolchain.version).toBe(version);
});

test.each([
  ['^1.2.3', '>=1.2.3,<2'],
  ['^0.2.3', '>=0.2.3,<0.3'],
  ['~1.2.3', '>=1.2.3,<1.3'],
  ['1.2.*', '==1.2.*'],
  ['>= 1, < 2', '>=1,<2'],
  ['*', ''],
])("Poetry's %s is %s", (constraint, expected) => {
  expect(fromPoetry(constraint)).toBe(expected);
});

const ci = (...commands: string[]) => ({ '.travis.yml': JSON.stringify({ script: commands }) });
const testpaths = (paths: string) => ({ 'pytest.ini': `[pytest]\ntestpaths = ${paths}\n` });
const SUITE = Object.fromEntries(
  ['tests/test_a.py', 'lib/__init__.py', 'lib/tests/test_b.py', 'examples/test_c.py'].map((path) => [path, '']),
);

test.each<[string, ProjectFiles, string, string[]?]>([
  ['plain pytest', {}, 'pytest'],
  ['testpaths', testpaths('tests lib'), 'pytest'],
  ['testpaths with a pattern', testpaths('test*'), 'pytest'],
  ['testpaths without the touched tests', testpaths('lib/tests'), 'pytest tests lib/tests'],
  ['testpaths in TOML', project('[tool.pytest.ini_options]\ntestpaths = [\n  "lib", # why\n]'), 'pytest tests lib'],
  ['settings that hide the touched tests', { 'pytest.ini': '[pytest]\nnorecursedirs = tests' }, 'pytest tests lib'],
  ['CI', ci('pytest --doctest-modules lib tests/'), 'pytest --doctest-modules tests lib'],
  ['CI, without the values of options', ci('python -m pytest --cov lib -c lib/__init__.py tests'), 'pytest tests'],
  ['CI, with what it ignores', ci('pytest --ignore examples --ignore=tests'), 'pytest --ignore=examples'],
  ['several calls in CI', ci('pytest tests', 'pytest ./lib/tests'), 'pytest tests lib/tests'],
  ['CI in another folder', ci('cd lib', 'pytest tests'), 'pytest tests lib/tests'],
  [
    'tox',
    { ...ci('tox'), 'tox.ini': '[testenv]\ncommands =\n  {envpython} -m pytest \\\n    {posargs:{toxinidir}/lib}' },
    'pytest tests lib',
  ],
  ["unittest's discovery", ci('python -m unittest'), 'unittest tests lib'],
  ['unittest with a folder', ci('python -m unittest discover -s examples'), 'unittest tests examples'],
  ['unittest with modules', ci('python -m unittest lib.tests.test_b'), 'unittest tests lib/tests/test_b.py'],
  ['a repair for other folders that break the run', {}, 'pytest tests lib', ['own-folders']],
  ['that repair where there are none', { 'examples/__init__.py': '' }, 'pytest', ['own-folders']],
])('the suite follows %s', async (_name, files, expected, repairs) => {
  const [command] = (await planFor({ ...SUITE, ...files }, repairs)).recipe.tests;
  expect([...command!.argv.slice(2), ...command!.targets].join(' ')).toBe(expected);
});

test.each([
  ['most of its folder', ['t_b.py', 'test_c.py'], ['tests', 'tests/t_*.py']],
  ['a helper among usual tests', ['test_b.py', 'test_c.py'], ['tests']],
])('unittest and a touched file with an unusual name: %s', async (_name, others, targets) => {
  const files = Object.fromEntries(['t_a.py', ...others].map((name) => [`tests/${name}`, '']));
  const given = projectOf({ ...files, ...project(''), ...ci('python -m unittest') }, { testFiles: ['tests/t_a.py'] });
  expect((await planOf(given)).recipe.tests[0]?.targets).toEqual(targets);
});
