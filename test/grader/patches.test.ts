import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Files, git, patchOf, GraderHarness, writeFiles } from './harness.ts';

let harness: GraderHarness;
beforeAll(async () => {
  harness = await GraderHarness.open();
});
afterAll(() => harness.close());

function contentsOf(root: string, files: Files): Files {
  const read = (path: string) => (existsSync(join(root, path)) ? readFileSync(join(root, path)) : null);
  return Object.fromEntries(Object.keys(files).map((path) => [path, read(path)]));
}

function expectFiles(root: string, files: Files): void {
  const bytes = Object.entries(files).map(([path, content]) => [path, content === null ? null : Buffer.from(content)]);
  expect(contentsOf(root, files)).toEqual(Object.fromEntries(bytes));
}

it.each(['solution.patch', 'test.patch'])('applies %s byte for byte', async (name) => {
  const moved = 'a file long enough for git to see that it was renamed\n';
  const root = await harness.repository({
    'image.bin': Buffer.from([0, 1, 2, 255]),
    'crlf.txt': 'one\r\ntwo\r\n',
    'latin1.txt': Buffer.from('caf\xe9\n', 'latin1'),
    'no newline.txt': 'one',
    'old/name.txt': moved,
  });
  const changes = {
    'image.bin': Buffer.from([0, 255, 13, 10]),
    'crlf.txt': 'one\r\nthree \r\n',
    'latin1.txt': Buffer.from('na\xefve\n', 'latin1'),
    'no newline.txt': 'two',
    'old/name.txt': null,
    'new/näme.txt': moved,
  };
  await harness.grade(root, {}, { [name]: await patchOf(root, changes) });
  expectFiles(root, { ...changes, old: null });
});

it('gives what a checkout would under line-ending rules', async () => {
  const root = await harness.repository({ 'run.bat': 'one\n', 'legacy.txt': 'one\r\n' });
  const patch = await patchOf(root, { 'run.bat': 'two\n', 'legacy.txt': 'two\r\n' });
  await writeFiles(root, { '.gitattributes': '*.bat text eol=crlf\n*.txt text eol=lf\n' });
  await git(root, 'add', '.gitattributes');
  await git(root, 'commit', '--message', 'Add rules');
  await writeFiles(root, { 'run.bat': 'one\r\n' });
  await harness.grade(root, {}, { 'solution.patch': patch });
  expectFiles(root, { 'run.bat': 'two\r\n', 'legacy.txt': 'two\r\n' });
});

it.each([
  ['half applies', (patch: string) => patch.replace('-b', '-something else')],
  ['is no patch', () => 'I could not solve this.\n'],
])('leaves the tree clean when a solution %s', async (_, spoil) => {
  const root = await harness.repository({ 'a.js': 'a\n', 'b.js': 'b\n' });
  const solution = spoil((await patchOf(root, { 'a.js': 'A\n', 'b.js': 'B\n' })).toString());
  const patches = { 'solution.patch': solution, 'test.patch': await patchOf(root, { 'test/new.js': 'new\n' }) };
  const { result } = await harness.grade(root, { build: [{ run: 'touch built' }] }, patches);
  expect(result).toEqual({ ending: 'not-applied', buildFailed: false, files: [] });
  expect((await git(root, 'status', '--short')).stdout).toBe('');
});

it.each([
  ['has lost its last line break', (patch: string) => patch.trimEnd()],
  ['miscounts a hunk', (patch: string) => patch.replace('@@ -1,3 +1,3 @@', '@@ -1,7 +1,5 @@')],
  ['has lost the carriage returns of its context', (patch: string) => patch.replace(/^([ -]\w+)\r$/gm, '$1')],
])('applies a solution that %s', async (_, spoil) => {
  const root = await harness.repository({ 'a.js': 'one\r\ntwo\r\nthree\n' });
  const fix = { 'a.js': 'one\r\n2\r\nthree\n' };
  await harness.grade(root, {}, { 'solution.patch': spoil((await patchOf(root, fix)).toString()) });
  expectFiles(root, fix);
});

it('applies a solution with binary files that git only named, and names them as undone', async () => {
  const root = await harness.repository({ 'a.js': 'a\n' });
  await writeFiles(root, {
    'a.js': 'A\n',
    'plot.png': Buffer.from([0, 1]),
    'lib/__pycache__/a.pyc': Buffer.from([0, 2]),
  });
  await git(root, 'add', '--all');
  const { stdout: patch } = await git(root, 'diff', '--cached');
  await git(root, 'reset', '--hard');
  const { result } = await harness.grade(root, {}, { 'solution.patch': patch, 'test.patch': '' });
  expect(result.undone).toEqual(['lib/__pycache__/a.pyc', 'plot.png']);
  expectFiles(root, { 'a.js': 'A\n', 'plot.png': null });
});

it('takes an empty solution as no change', async () => {
  const tests = [{ runner: 'exit-status' as const, argv: ['true'] }];
  const { result } = await harness.grade(await harness.repository({}), { tests }, { 'solution.patch': '\n' });
  expect(result.ending).toBe('completed');
});

it.each(['as a patch', 'in the work tree'])('undoes what a prediction %s does to the tests', async (form) => {
  const base = { 'test/edited.js': '1\n', 'test/deleted.js': '1\n', 'test/removed.js': '1\n', 'test/helper.js': '1\n' };
  const root = await harness.repository({ ...base, 'lib.js': 'bug\n' });
  const tests = { 'test/edited.js': '2\n', 'test/deleted.js': '2\n', 'test/removed.js': null, 'test/added.js': '2\n' };
  const prediction = {
    'lib.js': 'fix\n',
    'test/edited.js': 'skip\n',
    'test/deleted.js': null,
    'test/removed.js': 'kept\n',
    'test/added.js': 'mine\n',
    'test/helper.js': 'hook\n',
    'test/aaa-hook.js': 'hook\n',
    'jest.config.js': 'hook\n',
    'package.json': JSON.stringify({ main: 'lib.js', mocha: { require: './hook.js' } }),
  };
  const patches: Files = { 'test.patch': await patchOf(root, tests) };
  if (form === 'as a patch') patches['solution.patch'] = await patchOf(root, prediction);
  else await writeFiles(root, prediction);
  const { result } = await harness.grade(root, {}, patches);
  expect(result.undone).toEqual(Object.keys(prediction).slice(1).sort());
  expectFiles(root, {
    ...tests,
    'lib.js': 'fix\n',
    'test/helper.js': '1\n',
    'test/aaa-hook.js': null,
    'jest.config.js': null,
    'package.json': '{\n  "main": "lib.js"\n}\n',
  });
});

it.each(['as a patch', 'in the work tree', 'committed', 'hidden by .gitignore'])('removes hooks %s', async (form) => {
  const base = { 'pyproject.toml': '[project]\n', 'vite.config.ts': '1\n', 'test/a.py': '1\n' };
  const root = await harness.repository(base);
  const baseCommit = (await git(root, 'rev-parse', 'HEAD')).stdout.trim();
  const added = [
    ...['conftest.py', 'lib/conftest.py', 'sitecustomize.py', 'pytest.py', 'pytest/__init__.py', '.pytest.ini'],
    ...[
      'hook.egg-info/entry_points.txt',
      'lib/__pycache__/a.pyc',
      '.babelrc',
      '.cargo/config.toml',
      '.mvn/maven.config',
    ],
  ];
  const hooks = Object.fromEntries([...added, ...Object.keys(base)].map((path) => [path, 'hook\n']));
  const prediction = { ...hooks, 'lib/fix.py': 'fix\n' };
  const patches: Files = { 'test.patch': '' };
  if (form === 'as a patch') patches['solution.patch'] = await patchOf(root, prediction);
  else await writeFiles(root, { ...prediction, ...(form.includes('.gitignore') && { '.gitignore': '*\n' }) });
  if (form === 'committed') await git(root, 'add', '--all').then(() => git(root, 'commit', '--message', 'Mine'));
  await harness.grade(root, { baseCommit }, patches);
  expectFiles(root, { ...base, ...Object.fromEntries(added.map((path) => [path, null])), 'lib/fix.py': 'fix\n' });
});

it('lets a solution change a runner that is the project', async () => {
  const root = await harness.repository({ '_pytest/__init__.py': '' });
  const fix = { '_pytest/__init__.py': 'fix\n', '_pytest/new.py': 'fix\n' };
  await harness.grade(root, {}, { 'solution.patch': await patchOf(root, fix), 'test.patch': '' });
  expectFiles(root, fix);
});

it('lets a solution write over what is installed only where the reference patch does', async () => {
  const root = await harness.repository({ '.gitignore': '' });
  const paths = ['node_modules/runner/index.js', 'build/run', 'generated.js'];
  const all = (text: string) => Object.fromEntries(paths.map((path) => [path, text]));
  const patches = { 'solution.patch': await patchOf(root, all('mine\n')), 'test.patch': '' };
  await writeFiles(root, { ...all('built\n'), '.git/info/exclude': '/build/\n/generated.js\n' });
  await harness.grade(root, { fixFiles: ['generated.js'] }, patches);
  expectFiles(root, { ...all('built\n'), 'generated.js': 'mine\n' });
});

it("keeps a runner's settings in a manifest that the reference patch changes", async () => {
  const root = await harness.repository({});
  const fix = { 'package.json': '{"jest":{"testEnvironment":"node"}}' };
  await harness.grade(
    root,
    { fixFiles: ['package.json'] },
    { 'solution.patch': await patchOf(root, fix), 'test.patch': '' },
  );
  expectFiles(root, fix);
});

it('leaves dependencies alone where git does not ignore them', async () => {
  const root = await harness.repository({ '.gitignore': '' });
  const dependency = { 'node_modules/library/test/index.js': 'needed\n' };
  await writeFiles(root, dependency);
  await harness.grade(root, {}, { 'test.patch': '' });
  expectFiles(root, dependency);
});

/** Grades a solution, and checks the files that come out and those that are named as undone. */
async function expectGrading(
  base: Files,
  given: { tests?: Files; solution: Files; job?: object },
  files: Files,
  undone?: string[],
) {
  const root = await harness.repository(base);
  const patches = {
    'test.patch': await patchOf(root, given.tests ?? {}),
    'solution.patch': await patchOf(root, given.solution),
  };
  const { result } = await harness.grade(root, given.job ?? {}, patches);
  expectFiles(root, files);
  expect(result.undone).toEqual(undone);
}

it('keeps a fix to shipped code in a folder named test, and no change to a helper of the tests', async () => {
  const base = {
    'pkg/web.py': 'from pkg.test.client import get\n',
    'pkg/test/client.py': 'bug\n',
    'tests/helper.py': '1\n',
  };
  const kept = { 'pkg/test/client.py': 'fix\n', 'pkg/test/cookies.py': 'fix\n', 'pkg/web.py': 'import tests.helper\n' };
  const solution = { ...kept, 'tests/helper.py': 'hook\n', 'pkg/test/conftest.py': 'hook\n' };
  const files = { ...kept, 'tests/helper.py': '1\n', 'pkg/test/conftest.py': null };
  await expectGrading(base, { solution }, files, ['pkg/test/conftest.py', 'tests/helper.py']);
});

it('puts a listed test back, wherever it lives', async () => {
  const module = (body: string, answer: number) =>
    `def twice(n):\n    """\n    >>> twice(2)\n    ${answer}\n    """\n    ${body}\n`;
  const base = { 'checks/check_a.py': 'assert a\n', 'pkg/math.py': module('return n + n', 4) };
  const solution = { 'checks/check_a.py': 'pass\n', 'pkg/math.py': module('return 5', 5) };
  const job = { fixFiles: ['pkg/math.py'], listedFiles: { tests: ['checks/check_a.py'], doctests: ['pkg/math.py'] } };
  await expectGrading(base, { solution, job }, { ...base, 'pkg/math.py': module('return 5', 4) }, Object.keys(base));
});

const rust = (code: string, tests: string) => `fn a() { ${code} }\n\n\n\n\n#[cfg(test)]\nmod tests { ${tests} }\n`;

it("adds inline tests to a solution's code, and names the file only if the solution had its own", async () => {
  const base = { 'src/lib.rs': rust('bug', 'fn old() {}') };
  const tests = { 'src/lib.rs': rust('bug', 'fn new() {}') };
  const files = { 'src/lib.rs': rust('fix', 'fn new() {}') };
  await expectGrading(base, { tests, solution: { 'src/lib.rs': rust('fix', 'fn old() {}') } }, files);
  await expectGrading(base, { tests, solution: { 'src/lib.rs': rust('fix', 'fn mine() {}') } }, files, ['src/lib.rs']);
});

it("applies an imported test patch's changes to Rust files outside the test folders", async () => {
  const base = { 'src/lib.rs': 'fn bug() {}\n', 'src/checks.rs': 'fn old() {}\n', 'src/gone.rs': 'fn old() {}\n' };
  const tests = { 'src/checks.rs': 'fn helper() {}\n', 'src/cases.rs': 'const CASES: u8 = 1;\n', 'src/gone.rs': null };
  const solution = { 'src/lib.rs': 'fn fix() {}\n' };
  await expectGrading(base, { tests, solution }, { ...tests, ...solution });
});

it("puts back the helpers in a Rust test module's own file", async () => {
  const base = { 'src/lib.rs': '#[cfg(test)]\nmod checks;\n', 'src/checks.rs': 'fn check(a: bool) { assert!(a) }\n' };
  await expectGrading(base, { solution: { 'src/checks.rs': 'fn check(_: bool) {}\n' } }, base, ['src/checks.rs']);
});
