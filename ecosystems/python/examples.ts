import { workflow, type Example } from '../shared/example.ts';

const source = (body: string) => `import six\n\n\ndef twice(n):\n    return ${body}\n`;
const OLD_TEST = 'from numbers_lib import twice\n\n\ndef test_two():\n    assert twice(2) == 4\n';

function withPytest(folder: string, manifests: Example['files'], imports = ''): Example {
  const newTest = `\n\n@pytest.mark.parametrize("n", [2, 3])\ndef test_doubles(n):\n    assert twice(n) == 2 * n\n`;
  return {
    language: 'python',
    files: { ...manifests, [`${folder}/__init__.py`]: source('n + 2'), 'tests/test_twice.py': imports + OLD_TEST },
    change: {
      [`${folder}/__init__.py`]: source('n * 2'),
      'tests/test_twice.py': `import pytest\n${imports}${OLD_TEST}${newTest}`,
    },
    failToPass: ['tests/test_twice.py > test_doubles[3]'],
    passToPass: ['tests/test_twice.py > test_doubles[2]', 'tests/test_twice.py > test_two'],
  };
}

const unittestOf = (...numbers: number[]) => `import unittest
from numbers_lib import twice


class Twice(unittest.TestCase):
${numbers.map((n) => `    def test_${n}(self):\n        self.assertEqual(twice(${n}), ${2 * n})\n`).join('\n')}`;

export const EXAMPLES: Record<string, Example> = {
  // Its tests import a package that nothing declares.
  setuptools: {
    ...withPytest(
      'src/numbers_lib',
      {
        'setup.py': `from setuptools import setup

setup(name="numbers-lib", version="1.0", package_dir={"": "src"}, packages=["numbers_lib"],
      install_requires=["six"], extras_require={"checks": ["pytest"]})
`,
        'tox.ini': '[testenv]\nextras = checks\ndeps = idna\ncommands = pytest\n',
        'pytest.ini': '[pytest]\naddopts = -x\n',
      },
      'import attr\nimport idna\n',
    ),
    repairs: ['repair add attrs, after missing-dependency'],
  },
  poetry: withPytest(
    'numbers_lib',
    {
      'pyproject.toml': `[tool.poetry]
name = "numbers-lib"
version = "1.0.0"
description = ""
authors = []

[tool.poetry.dependencies]
python = "^3.9"
six = "^1.10"

[tool.poetry.group.test.dependencies]
pytest = "^7"

[build-system]
requires = ["poetry-core"]
build-backend = "poetry.core.masonry.api"
`,
      'poetry.lock': '[[package]]\nname = "six"\nversion = "1.14.0"\n',
    },
    'import six\nassert six.__version__ == "1.14.0"\n',
  ),
  uv: {
    ...withPytest('src/numbers_lib', {
      'pyproject.toml': `[project]
name = "numbers-lib"
version = "1.0.0"
requires-python = ">=3.10"
dependencies = ["six"]

[dependency-groups]
runner = ["pytest"]
test = [{ include-group = "runner" }]

[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
`,
      'uv.lock': '[[package]]\nname = "six"\nversion = "1.16.0"\nsource = { registry = "default" }\n',
    }),
    isBuiltByDefault: true,
  },
  // Its tests pass only after the project's script has set them up, and the new one does not load without the fix.
  runtests: {
    language: 'python',
    files: {
      'requirements.txt': 'six\n',
      'numbers_lib.py': source('n * FACTOR'),
      'runtests.py': `import sys, unittest, numbers_lib
numbers_lib.FACTOR = 2
unittest.main(None, argv=["runtests"] + (sys.argv[1:] or ["discover"]))
`,
      'tests/__init__.py': '',
      'tests/test_twice.py': unittestOf(2),
    },
    change: {
      'words_lib.py': 'from numbers_lib import twice\n',
      'tests/test_words.py': unittestOf(3).replace('numbers_lib', 'words_lib'),
    },
    failToPass: ['tests/test_words.py > Twice > test_3'],
    passToPass: ['tests/test_twice.py > Twice > test_2'],
  },
  // pytest would not collect a file of this name by itself.
  'pytest-3': {
    language: 'python',
    files: {
      '.python-version': '3.6\n',
      'requirements.txt': 'six\npytest==3.0.6\n',
      'numbers_lib.py': source('n + 2'),
      'tests/tests_twice.py': OLD_TEST,
    },
    change: {
      'numbers_lib.py': source('n * 2'),
      'tests/tests_twice.py': `${OLD_TEST}\n\ndef test_three():\n    assert twice(3) == 6\n`,
    },
    failToPass: ['tests/tests_twice.py > test_three'],
    passToPass: ['tests/tests_twice.py > test_two'],
  },
  'requirements-unittest': {
    language: 'python',
    files: {
      ...workflow('    steps:\n      - run: pip install -r requirements.txt\n      - run: python -m unittest\n'),
      '.python-version': '3.6\n',
      'requirements.txt': 'six\n',
      'numbers_lib.py': source('n + 2'),
      'tests/test_twice.py': unittestOf(2),
    },
    change: {
      'numbers_lib.py': source('n * 2'),
      'tests/test_twice.py': `${unittestOf(2, 3)}\n\ndef test_plain():\n    assert twice(4) == 8\n`,
    },
    failToPass: ['tests/test_twice.py > Twice > test_3', 'tests/test_twice.py > test_plain'],
    passToPass: ['tests/test_twice.py > Twice > test_2'],
  },
};
