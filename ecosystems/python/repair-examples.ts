// Projects whose packages, settings or layout the plainest recipe would stumble over.
import { doubling, each, type Example } from '../shared/example.ts';

interface Shape extends Pick<Example, 'files' | 'repairs' | 'hasStandIns'> {
  source?: string;
  tests?: string;
  head?: string;
  test?: (n: number) => string;
}

function project({
  source = 'doubling.py',
  tests = 'tests/test_doubling.py',
  head = '',
  test = plainTest,
  ...rest
}: Shape) {
  return doubling({
    ...rest,
    language: 'python',
    source: { path: source, text: (body) => `def twice(n):\n    return ${body}\n` },
    tests: { path: tests, text: (numbers) => `${head}from doubling import twice\n\n${each(numbers, test)}` },
    id: (n) => `test_${n}`,
  });
}

function plainTest(n: number): string {
  return `def test_${n}():\n    assert twice(${n}) == ${2 * n}\n`;
}

const setupWith = (options: string) =>
  `from setuptools import setup\n\nsetup(name="doubling", version="1.0", ${options})\n`;
const setup = (rest: string) => setupWith(`py_modules=["doubling"], ${rest}`);
const ABSENT = 'taskmill-example-absent-package';

export const EXAMPLES: Record<string, Example> = {
  // One pin was never released, one package never existed, two conflict, and one builds only with old tools.
  'nearest-versions': project({
    files: {
      'setup.py': setup('install_requires=[line.strip() for line in open("needs.list")]'),
      'needs.list': `six==1.14.7\n${ABSENT}\nmarkupsafe==1.0\n`,
      'requirements-test.txt': `${ABSENT}\nrequests==2.25.1\nidna>=3\n`,
      '.python-version': '3.9\n',
    },
    head: 'import markupsafe, requests, six\nassert (six.__version__, markupsafe.__version__) == ("1.14.0", "1.0")\n',
    hasStandIns: true,
    repairs: ['repair nearest-versions, after peer-conflict'],
  }),
  // Its settings are for plugins that nothing installs, and its tests use a fixture of one more.
  'pytest-settings': project({
    files: {
      'pytest.ini': `[pytest]
addopts = --strict-config --strict-markers --flake8 --shard-count 3 --report-to=out.html
required_plugins = pytest-mypy
shard_seed = 1
filterwarnings =
    error
    ignore::sqlalchemy.exc.SAWarning
`,
    },
    head: 'import pytest\n',
    test: (n) => `@pytest.mark.sharded\n${plainTest(n).replace('()', '(mocker)')}`,
  }),
  // Conda names the Python and a package, and the tests are written for nose.
  'conda-nose': project({
    files: { 'environment.yml': 'dependencies:\n  - python=3.9\n  - make\n  - conda-forge::idna=2.10\n  - nose\n' },
    tests: 'tests/doubling_tests.py',
    head: 'import idna, sys\nfrom nose.tools import eq_\nassert (sys.version_info[1], idna.__version__) == (9, "2.10")\n',
    test: (n) => `def test_${n}():\n    yield eq_, twice(${n}), ${2 * n}\n`,
  }),
  django: project({
    files: {
      'setup.py': setup('install_requires=["django"]'),
      'tests/settings.py': 'SECRET_KEY = "none"\nINSTALLED_APPS = ["django.contrib.contenttypes"]\n',
    },
    head: 'from django.contrib.contenttypes import models\n',
  }),
  // The fix is in another package of the repository, which has Poetry's first backend.
  'sibling-packages': project({
    files: {
      'app/pyproject.toml':
        '[project]\nname = "app"\nversion = "1.0"\ndependencies = ["doubling"]\n[tool.setuptools]\npy-modules = []\n',
      'core/pyproject.toml': `[tool.poetry]
name = "doubling"
version = "1.0"
description = ""
authors = []

[build-system]
requires = ["poetry>=0.12"]
build-backend = "poetry.masonry.api"
`,
    },
    source: 'core/doubling.py',
    tests: 'app/tests/test_doubling.py',
  }),
  // It is an application, which cannot be built as a package, and its tests ask for its version.
  'python-application': project({
    files: { 'pyproject.toml': '[project]\nname = "app"\nversion = "1.0"\n', 'other.py': '' },
    head: 'import importlib.metadata\nimportlib.metadata.version("app")\n',
    repairs: ['repair no-editable-install, after compile-error'],
  }),
  // It calls a private function of the standard library, which a later patch release changed.
  'python-patch-release': project({
    files: { '.python-version': '3.12\n' },
    head: 'import typing\ntyping.ForwardRef("int")._evaluate({}, {}, frozenset())\n',
    repairs: ['repair merge-date, after tests-not-run'],
  }),
  // Nothing but setup.py's import says that it needs Cython.
  cython: project({
    files: {
      'setup.py': `from Cython.Build import cythonize\n${setupWith('ext_modules=cythonize("doubling.pyx")')}`,
    },
    source: 'doubling.pyx',
  }),
  // Its setup.py names the C file that Cython makes, which is not in git.
  'cython-by-hand': project({
    files: {
      'setup.py': `from setuptools import Extension\n${setupWith('ext_modules=[Extension("doubling", ["doubling.c"])]')}`,
    },
    source: 'doubling.pyx',
  }),
};
