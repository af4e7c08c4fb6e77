import { expect, test } from 'vitest';
import type { TestStatus } from '../../../core/grading/contract.ts';
import { treeOf } from '../../../core/util/tree.ts';
import { uncheckedTests } from '../../../ecosystems/shared/skips/own-tests.ts';
import { runOf } from '../../support/runs.ts';

interface Version {
  source: string;
  tests: Record<string, TestStatus>;
}

/** The pull request also adds a test that passes, in another file, unless `alone`. */
async function unchecked(
  after: Version,
  before: Version = { source: '', tests: {} },
  alone = false,
): Promise<string[]> {
  const testFiles = alone ? ['a'] : ['a', 'b'];
  const change = { base: treeOf({ a: before.source }), merged: treeOf({ a: after.source, b: '' }), testFiles };
  const ids = await uncheckedTests(change, runOf({ a: before.tests }), runOf({ a: after.tests, b: { new: 'pass' } }));
  return ids.map((id) => id.slice('a > '.length));
}

const python = (head: string, body = 'pass') => `${head}\ndef test_x():\n    ${body}\n`;
const go = (body: string) => `func TestX(t *testing.T) {\n\t${body}\n}\n`;

test.each([
  ['test_x', python('@pytest.mark.skipif(sys.platform != "win32", reason="needs drives")')],
  [
    'test_x[1]',
    python('@pytest.mark.skipif(\n    sys.version_info < (3, 12),\n    reason="missing syntax",\n)\n@other'),
  ],
  ['test_x', python('@pytest.mark.xfail(reason="not found yet")')],
  ['test_x', python('@pytest.mark.skip(reason="only if it is ever needed")')],
  ['test_x', python('@windows_only')],
  ['test_x', python('', 'if os.name != "nt":\n        pytest.skip("elsewhere")')],
  ['(module)', 'if sys.platform != "darwin":\n    pytest.skip("elsewhere", allow_module_level=True)\n'],
  [
    'B > test_x',
    'class A:\n    def test_x(self): pass\n@unittest.skipUnless(IS_WINDOWS, "")\nclass B:\n    def test_x(self): pass',
  ],
  ['TestX', go('if runtime.GOOS != "windows" {\n\t\tt.Skip("elsewhere")\n\t}')],
  ['TestX', go('t.Skip("flaky")')],
  ['sums > adds', "describe.skip('sums', () => {\n  it('adds', () => {});\n});"],
  ['adds', "test('adds', { skip: process.platform !== 'win32' }, () => assert.ok(existsSync('C:')));"],
  ['adds up', "it.todo('adds up');"],
  ['tests::adds', '    #[test]\n    #[ignore]\n    fn adds() {}'],
  ['adds()', '  @Test\n  @EnabledOnOs(OS.WINDOWS)\n  void adds() {}'],
  ['Sums.DISABLED_Adds', 'TEST(Sums, DISABLED_Adds) {}'],
])('no image would run %s in %j, so it counts only where no other test checks the fix', async (title, source) => {
  const after = { source, tests: { [title]: 'skip' as const } };
  expect(await unchecked(after)).toEqual([]);
  expect(await unchecked(after, undefined, true)).toEqual([title]);
});

test.each([
  ['test_x', python('', 'try:\n        activate()\n    except FileNotFoundError:\n        pytest.skip("Generate it")')],
  ['test_x', python('', 'pytest.importorskip("numpy")')],
  ['test_x', python('@pytest.mark.skipif(yaml is None, reason="no parser on this platform")')],
  ['test_x', python('@pytest.mark.skipif(sys.platform == "win32", reason="")', 'use(fixture_that_skips)')],
  ['test_x', python('@pytest.mark.xfail\n@requires_database')],
  ['test_x', `${python('')}\n@pytest.mark.skip\ndef test_other(): pass`],
  ['(module)', 'numpy = pytest.importorskip("numpy")\n'],
  ['TestX', go('if _, err := exec.LookPath("dot"); err != nil {\n\t\tt.Skip(err)\n\t}')],
  ['adds', "it('adds', function () {\n  if (!sharp) this.skip();\n});"],
  ['adds', "(sharp ? it : it.skip)('adds', () => {});"],
  ['adds', "test('adds', { skip: !sharp }, () => {});"],
  ['computed', ''],
])('%s in %j shows a gap in the image', async (title, source) => {
  expect(await unchecked({ source, tests: { [title]: 'skip' } })).toEqual([title]);
});

test('an old skipped test counts if it is edited, and not if it is left alone or reformatted', async () => {
  const version = (body: string): Version => ({
    source: `${python('', `pytest.importorskip("numpy")\n    ${body}`)}\ndef test_y(): pass`,
    tests: { test_x: 'skip', test_y: 'pass' },
  });
  expect(await unchecked(version('assert f("a") == 2'), version('assert f("a") == 1'))).toEqual(['test_x']);
  expect(await unchecked(version('assert f("a") == 1'), version("assert f( 'a' )==1"))).toEqual([]);
});

test('a touched file in which every test is skipped counts, wherever it was edited', async () => {
  const version = (table: string): Version => ({ source: python(table), tests: { test_x: 'skip' } });
  expect(await unchecked(version('CASES = [2]'), version('CASES = [1]'))).toEqual(['test_x']);
});

test.each<Version['tests']>([
  { 'test_x[3]': 'pass', 'test_x[None]': 'skip' },
  { test_x: 'pass', 'test_x > (every subtest)': 'skip' },
  { test_x: 'pass', 'test_x > 3': 'pass', 'test_x > none': 'skip' },
])('a case may skip beside one that passes, unless something is missing: %j', async (tests) => {
  const skipping = (condition: string) => ({ source: python('', `if ${condition}:\n        skip("")`), tests });
  expect(await unchecked(skipping('n is None'), undefined, true)).toEqual([]);
  expect(await unchecked(skipping('not shutil.which(n)'))).toHaveLength(1);
});

test('a parent that passes with only skipped children checks nothing', async () => {
  const after: Version = { source: go('t.Skip()'), tests: { TestX: 'pass', 'TestX > one': 'skip' } };
  expect(await unchecked(after, undefined, true)).toEqual(['TestX > one']);
});
