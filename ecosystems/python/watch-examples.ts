// Projects whose tests need a variable that only their own command sets.
import { doubling, each, type Example } from '../shared/example.ts';

const project = (files: Example['files'], command: string) =>
  doubling({
    language: 'python',
    repairs: [`from watching ${command}`],
    files: { 'pyproject.toml': '[project]\nname = "doubling"\nversion = "1.0"\n', ...files },
    source: { path: 'doubling.py', text: (body) => `def twice(n):\n    return ${body}\n` },
    tests: {
      path: 'tests/test_doubling.py',
      text: (numbers) => `import os
from doubling import twice

FACTOR = int(os.environ["FACTOR"])

${each(numbers, (n) => `def test_${n}():\n    assert twice(${n}) == FACTOR * ${n}\n`)}`,
    },
    id: (n) => `test_${n}`,
  });

export const EXAMPLES: Record<string, Example> = {
  'watched-tox': project(
    {
      'tox.ini': `[base]
factor = 2

[testenv]
deps = pytest
setenv = FACTOR = {[base]factor}
commands = pytest -q {posargs:tests}
`,
    },
    'tox -e py',
  ),
  'watched-nox': project(
    {
      'noxfile.py': `import nox

@nox.session(python=["3.9", "3.12"])
def tests(session):
    session.install("pytest")
    session.run("pytest", "tests", env={"FACTOR": str(1 + 1)})
`,
    },
    'nox -s tests',
  ),
};
