import { existsSync } from 'node:fs';
import { mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { TestCommand } from '../../core/image/recipe.ts';
import { testCommand } from '../../ecosystems/shared/plan.ts';
import { GraderHarness } from './harness.ts';

// A version manager's shim would not find its Python from the grader's home.
const { stdout: python } = await execa('python3', ['-c', 'import sys; print(sys.executable)']);

/** The command for these packages, which are installed once for all runs on this machine. */
async function pytestWith(packages: string): Promise<TestCommand> {
  const folder = join(tmpdir(), `taskmill-test-${python}-${packages}`.replace(/[^\w.-]/g, '_'));
  if (!existsSync(folder)) {
    const staging = await mkdtemp(`${folder}-`);
    await execa(python, ['-m', 'pip', 'install', '--target', staging, ...packages.split(' ')]);
    await rename(staging, folder).catch(() => rm(staging, { recursive: true }));
  }
  return testCommand('pytest', [python, '-m', 'pytest'], { env: { PYTHONPATH: folder } });
}

const PYTESTS = ['pytest==7.4.4', 'pytest==8.3.5 pytest-subtests==0.14.1', 'pytest==9.0.1'];

let harness: GraderHarness;
beforeAll(async () => {
  harness = await GraderHarness.open();
});
afterAll(() => harness.close());

const STRICT_SETTINGS = `[pytest]
addopts = --strict-config --strict-markers --flake8 --shards 3 --out=a.html --own-option
required_plugins = pytest-absent
absent_key = 1
filterwarnings =
    error
    ignore::absent.module.Warning
`;

const UNDER_STRICT_SETTINGS = `import socket, time, warnings
import pytest

@pytest.mark.absent
def test_own_option(request): assert request.config.getoption("--own-option")
def test_warns(): warnings.warn("is still an error")
def test_yields(): yield int, "1"
class TestYields:
    def test_a_failure(self): yield int, "one"

def retry(times):
    for _ in range(times):
        try:
            # This flag keeps the look-up from leaving the machine.
            socket.getaddrinfo("absent.invalid", 80, flags=socket.AI_NUMERICHOST)
        except Exception:
            time.sleep(600)

def test_retries(): retry(3)
def test_retries_for_ever(): retry(10 ** 9)
`;

it.each(PYTESTS)('%s runs despite settings for absent plugins, and waits for no network', async (packages) => {
  const root = await harness.repository({
    'pytest.ini': STRICT_SETTINGS,
    'conftest.py': 'def pytest_addoption(parser): parser.addoption("--own-option", action="store_true")\n',
    'test_a.py': UNDER_STRICT_SETTINGS,
  });
  const { statuses, output } = await harness.grade(root, { tests: [await pytestWith(packages)] });
  expect(statuses, output).toEqual({
    'test_a.py': 'clean',
    'test_a.py > test_own_option': 'pass',
    'test_a.py > test_warns': 'fail',
    'test_a.py > test_yields': 'pass',
    'test_a.py > TestYields > test_a_failure': 'fail',
    'test_a.py > test_retries': 'pass',
    'test_a.py > test_retries_for_ever': 'fail',
  });
});

const SUBTESTS = `import unittest


class Parts(unittest.TestCase):
    def check(self, *numbers):
        for n in numbers:
            with self.subTest(n=n):
                if n is None:
                    self.skipTest("no number")
                self.assertEqual(n, 3)

    def test_skips_last(self): self.check(3, None)
    def test_skips_first(self): self.check(None, 3)
    def test_fails_after_a_skip(self): self.check(None, 4)
    def test_skips_all(self): self.check(None, None)
    def test_skips_none(self): self.check(3, 3)

    def test_skips_all_inside(self):
        with self.subTest("outer"):
            self.check(None)
`;

function resultsOf(prefix: string, tests: Record<string, [own: string, everySubtest: string]>) {
  return Object.fromEntries(
    Object.entries(tests).flatMap(([name, [own, every]]) => [
      [`${prefix} > ${name}`, own],
      [`${prefix} > ${name} > (every subtest)`, every],
    ]),
  );
}

const SUBTEST_RESULTS = {
  'test_parts.py': 'clean',
  ...resultsOf('test_parts.py > Parts', {
    test_skips_last: ['pass', 'skip'],
    test_skips_first: ['pass', 'skip'],
    test_fails_after_a_skip: ['fail', 'fail'],
    test_skips_all: ['skip', 'skip'],
    test_skips_none: ['pass', 'pass'],
    test_skips_all_inside: ['skip', 'skip'],
  }),
};

describe.each([
  ['unittest', ['-m', 'unittest']],
  ['a script', ['runtests.py']],
])('%s', (_, args) => {
  const tests = [testCommand('unittest', [python, ...args])];
  const script = { 'runtests.py': 'import unittest\nunittest.main(None, argv=["runtests", "discover"])\n' };

  it('judges a test by the subtests that are not skipped', async () => {
    const root = await harness.repository({ ...script, 'test_parts.py': SUBTESTS });
    expect((await harness.grade(root, { tests })).statuses).toEqual(SUBTEST_RESULTS);
  });

  it('reports a class that skips itself while it is set up', async () => {
    const source = `import unittest
class Needy(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise unittest.SkipTest("no database")
    def test_one(self): pass
`;
    const root = await harness.repository({ ...script, 'test_needy.py': source });
    expect((await harness.grade(root, { tests })).statuses).toEqual({
      'test_needy.py': 'clean',
      'test_needy.py > Needy > (class)': 'skip',
    });
  });
});

it('goes on past a skip among the calls that a test yields', async () => {
  const source = `import unittest
def check(n):
    if n is None: raise unittest.SkipTest("no number")
    assert n == 3
def test_right():
    for n in (None, 3): yield check, n
def test_wrong():
    for n in (None, 4): yield check, n
`;
  const root = await harness.repository({ 'test_calls.py': source });
  const { statuses } = await harness.grade(root, { tests: [testCommand('unittest', [python, '-m', 'unittest'])] });
  expect(statuses).toEqual({
    'test_calls.py': 'clean',
    ...resultsOf('test_calls.py', { test_right: ['pass', 'skip'], test_wrong: ['fail', 'fail'] }),
  });
});

it.each(PYTESTS.slice(1))('%s: the subtests fixture is judged in the same way', async (packages) => {
  const source = `import pytest
def check(subtests, *numbers):
    for n in numbers:
        with subtests.test(n=n):
            if n is None: pytest.skip("no number")
            assert n == 3
def test_some(subtests): check(subtests, 3, None)
def test_all(subtests): check(subtests, None)
def test_wrong(subtests): check(subtests, 4, None)
`;
  const root = await harness.repository({ 'test_fixture.py': source });
  expect((await harness.grade(root, { tests: [await pytestWith(packages)] })).statuses).toEqual({
    'test_fixture.py': 'clean',
    ...resultsOf('test_fixture.py', {
      test_some: ['pass', 'skip'],
      test_all: ['skip', 'skip'],
      test_wrong: ['fail', 'fail'],
    }),
  });
});

describe.each(PYTESTS)('%s', (packages) => {
  let command: TestCommand;
  beforeAll(async () => {
    command = await pytestWith(packages);
  });

  it('judges a test by the subtests that are not skipped', async () => {
    const root = await harness.repository({ 'test_parts.py': SUBTESTS });
    expect((await harness.grade(root, { tests: [command] })).statuses).toEqual(SUBTEST_RESULTS);
  });

  const PASSES = 'def test_one(): pass\n';
  const LEAVES_A_MARK = `open("imported", "w").close()\n${PASSES}`;

  it('narrows to a part of the whole suite, and imports nothing else', async () => {
    const root = await harness.repository({
      'tests/__init__.py': '',
      'tests/deep/__init__.py': '',
      'tests/deep/test_wanted.py': PASSES,
      'tests/deep/test_other.py': LEAVES_A_MARK,
      'tests/deep/helper.py': LEAVES_A_MARK,
      'tests/deep/data.json': '{}',
      'examples/test_outside.py': LEAVES_A_MARK,
      'test_named.py': LEAVES_A_MARK,
    });
    const only = ['test_wanted.py', 'helper.py', 'data.json', 'gone.py'].map((name) => `tests/deep/${name}`);
    const tests = [{ ...command, targets: ['tests', 'test_named.py', 'added-by-the-fix'] }];
    const { statuses, result } = await harness.grade(root, { tests, only: [...only, 'examples'] });
    expect(statuses).toEqual({ 'tests/deep/test_wanted.py': 'clean', 'tests/deep/test_wanted.py > test_one': 'pass' });
    expect(result.ending).toBe('completed');
    expect(existsSync(join(root, 'imported'))).toBe(false);
  });

  it.each([
    ['conftest.py', []],
    ['tests/conftest.py', []],
    ['tests/conftest.py', ['tests']],
  ])('says that no file loads if %s stops pytest as it starts, with targets %j', async (path, targets) => {
    const root = await harness.repository({ [path]: 'import added_by_the_fix', 'tests/test_a.py': PASSES });
    const { statuses, result } = await harness.grade(root, { tests: [{ ...command, targets }] });
    expect(statuses).toEqual({ 'tests/test_a.py': 'unloaded' });
    expect(result.ending).toBe('completed');
  });

  it.each([
    ['import added_by_the_fix', { 'tests/deep/test_wanted.py': 'unloaded' }],
    [
      'import pytest\npytest.importorskip("not_installed")',
      { 'tests/deep/test_wanted.py': 'clean', 'tests/deep/test_wanted.py > (module)': 'skip' },
    ],
  ])('files what a conftest.py does, %j, under the wanted files of its folder', async (conftest, expected) => {
    const root = await harness.repository({
      'tests/deep/conftest.py': conftest,
      'tests/deep/test_wanted.py': PASSES,
      'tests/deep/test_other.py': PASSES,
    });
    const tests = [{ ...command, targets: ['tests'] }];
    expect((await harness.grade(root, { tests, only: ['tests/deep/test_wanted.py'] })).statuses).toEqual(expected);
  });
});

const WITH_WORKERS = `import multiprocessing, unittest

def exit_code(method):
    process = multiprocessing.get_context(method).Process(target=int)
    process.start()
    process.join()
    return process.exitcode

class Workers(unittest.TestCase):
    def test_spawn(self): assert exit_code("spawn") == 0
    def test_forkserver(self): assert exit_code("forkserver") == 0
`;

it.each(['pytest', 'unittest'])(
  'under %s, a test can start workers that import the main module again',
  async (runner) => {
    const root = await harness.repository({ 'test_a.py': WITH_WORKERS });
    const command =
      runner === 'pytest' ? await pytestWith(PYTESTS[0]!) : testCommand('unittest', [python, '-m', 'unittest']);
    const { statuses, output } = await harness.grade(root, { tests: [command] });
    expect(statuses, output).toMatchObject({
      'test_a.py > Workers > test_spawn': 'pass',
      'test_a.py > Workers > test_forkserver': 'pass',
    });
  },
);
