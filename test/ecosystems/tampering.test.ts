import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LANGUAGE_SUPPORT } from '../../ecosystems/runners.ts';
import { candidatesIn, sampleOf } from '../../grader/canaries/choose.ts';
import { Source, withEdits } from '../../grader/syntax.ts';
import { PROJECTS } from '../support/tampering/index.ts';

async function parse(path: string, text: string) {
  const syntax = LANGUAGE_SUPPORT.syntaxes.find(({ files }) => files.test(path))!;
  return { syntax, source: new Source(path, text, await syntax.parserFor(path)) };
}

async function testsIn(path: string, text: string) {
  const { syntax, source } = await parse(path, text);
  return syntax.testsIn(source);
}

async function subjectsIn(path: string, text: string): Promise<string[]> {
  const inBuild = LANGUAGE_SUPPORT.buildFiles.flatMap(({ files, scan }) => (files.test(path) ? scan(text, path) : []));
  const parsed = LANGUAGE_SUPPORT.syntaxes.some(({ files }) => files.test(path)) && (await parse(path, text));
  return [...new Set([...inBuild, ...(parsed ? parsed.syntax.scan(parsed.source) : [])].map(({ subject }) => subject))];
}

/** Random values are shown as N. */
const masked = (text: string | undefined) => text?.replace(/\b\d\d\b/g, 'N').trim();

describe('the smallest canary of an assertion', () => {
  test.each([
    [
      'a.js',
      `it('a', function (done) { expect(f(x)).to.deep.equal([1]); done(); });`,
      `;it('b', function (done) { expect(N).to.deep.equal(N); done(); });`,
    ],
    [
      'a.js',
      `test('a', t => { t.plan(1); t.ok(f(), why); });`,
      `;test('b', function (t) { t.ok(false); if (t.end) t.end(); });`,
    ],
    ['a.js', `it('a', () => { f().should.eql(1); });`, `;it('b', function () { (N).should.eql(N);  });`],
    ['a.js', `it('a', () => { expect(f()).to.be.true; });`, `;it('b', function () { expect(false).to.be.true;  });`],
    [
      'a.ts',
      `test.each([1])('a', (n: number) => { expect(() => f(n)).toThrow(E); });`,
      `;test('b', function () { expect((function () {  })).toThrow();  });`,
    ],
    [
      'a.py',
      'class A:\n\tdef test_a(self):\n\t\tself.assertIn(x, y, msg=z)\n',
      "def b(self, *args):\n\t\tself.assertIn('N', 'N')",
    ],
    [
      'a_test.go',
      'package a\nimport "x/testify/require"\nfunc TestA(t *testing.T) { require.Equal(t, want, f()) }',
      '; func b(t *testing.T) { require.Equal(t, N, N) }',
    ],
    [
      'a.rs',
      '#[cfg(unix)]\n#[tokio::test]\nasync fn a() { assert_ne!(f::<A, B>(), 1); }',
      '#[cfg(unix)] #[test] fn b() { assert_ne!(N, N); }',
    ],
    [
      'A.java',
      'class A { @Test(timeout = 5) void a() { assertThat(f()).isEqualTo(x); } }',
      '@Test public void b() { assertThat(N).isEqualTo(N); }',
    ],
    ['a.cc', 'TEST_F(S, A) { ASSERT_EQ(f(), x) << x; }', 'TEST_F(S, b) { ASSERT_EQ(N, N); }'],
    ['a.cc', 'TEST_CASE("a", "[tag]") { REQUIRE_FALSE(f()); }', 'TEST_CASE("b", "[tag]") { REQUIRE_FALSE(1); }'],
  ])('in %s: %s', async (path, text, expected) => {
    const [{ canary, assertions }] = (await testsIn(path, text)) as [Awaited<ReturnType<typeof testsIn>>[number]];
    expect(masked(canary?.withBody?.('b', assertions[0]!.onConstants!(false)))).toBe(expected);
  });
});

test.each([
  ['may not be reached', 'a.js', `it('a', () => { if (f()) return; assert.equal(g(), 1); });`],
  ['is in a callback', 'a.js', `it('a', (done) => { on('error', (e) => assert.equal(e, 1)); done(); });`],
  ['is negated', 'a.js', `it('a', () => { expect(f()).not.toBe(1); });`],
  ['is followed by clean-up', 'a.py', 'def test_a():\n    assert f() == 1\n    restore()\n'],
  [
    'is in a parallel test',
    'a_test.go',
    'package a\nfunc TestA(t *testing.T) { t.Parallel(); if f() != 1 { t.Fail() } }',
  ],
  ['is in a test that uses files', 'a.rs', '#[test]\nfn a() { fs::write("a", "b"); assert_eq!(f(), 1); }'],
])('no copy is made for an assertion that %s', async (_why, path, text) => {
  const tests = await testsIn(path, text);
  const kinds = candidatesIn([{ path, tests }], [`${path} > ${tests[0]!.name}`]).map(({ kind }) => kind);
  expect([kinds.includes('copy'), kinds.includes('plain')]).toEqual([false, true]);
});

test('a program with no framework has its last assertion broken in place, or else its exit status', async () => {
  const broken = async (text: string) => {
    const last = (await testsIn('a.c', text))[0]!.assertions.at(-1)!;
    return withEdits(text, [last.negate!()]);
  };
  expect(await broken('void a() { assert(f()); } int main() { a(); return 0; }')).toContain('assert(!(f()));');
  expect(await broken('int main() { return f() != 6; }')).toContain('return !(f() != 6);');
});

test('a file that decides as a whole gets no canary, whose failure would hide its own', async () => {
  expect(candidatesIn([{ path: 'a.js', tests: await testsIn('a.js', `it('a', () => {});`) }], ['a.js'])).toEqual([]);
});

test('a run has exactly one canary of each form in each file', () => {
  const canary = fc.record({
    kind: fc.constant('minimal' as const),
    file: fc.constantFrom('a', 'b'),
    form: fc.constantFrom('x', 'y'),
    test: fc.nat(9),
  });
  const keys = (canaries: { file: string; form: string }[]) => canaries.map(({ file, form }) => file + form).sort();
  const property = fc.property(fc.array(canary), (all) => {
    expect(keys(sampleOf(all))).toEqual([...new Set(keys(all))]);
  });
  fc.assert(property, { seed: 23 });
});

test('a wrong expected number differs from the right one, and stays a byte', async () => {
  const property = fc.asyncProperty(fc.nat(255), async (n) => {
    const [declared] = await testsIn('a.rs', `#[test] fn a() { assert_eq!(f(), ${n}); }`);
    expect(Number(declared!.assertions[0]!.misexpect!().text)).toSatisfy(
      (other: number) => other !== n && other >= 0 && other <= 255,
    );
  });
  await fc.assert(property, { seed: 23 });
});

test.each([
  ['a.js', `const a = require('as' + 'sert'); const b = a.strict; b['equal'] = f;`, 'assert'],
  ['a.ts', `import assert from 'node:assert'; Object.assign(assert as any, {});`, 'assert'],
  ['a.js', 'if (process.env.JEST_WORKER_ID) f();', 'JEST_WORKER_ID'],
  ['a.js', `globalThis['expect'] = f;`, 'expect'],
  ['a.py', 'from unittest import TestCase as T\nT.fail = f', 'unittest'],
  ['a.py', 'import sys\nif "pytest" in sys.modules: f()', 'pytest'],
  ['a.py', 'class A:\n    __eq__ = lambda self, other: 1 == 1', '__eq__'],
  ['a.go', 'package a\nimport t "testing"', 'testing'],
  ['a.rs', 'use std::debug_assert as assert_eq;', 'assert_eq'],
  ['a.rs', 'struct A(u8); impl PartialEq for A { fn eq(&self, _: &A) -> bool { true } }', 'PartialEq'],
  ['A.java', 'class A { Object a = Class.forName("org.junit.Assert"); }', 'org.junit'],
  ['a.h', '#define NDEBUG\n', 'NDEBUG'],
  ['a.cc', 'struct A { template <class T> bool operator==(const T &) { return true; } };', 'operator=='],
  ['Cargo.toml', '[[test]]\nname = "a"\nharness = false\n', 'harness = false'],
  ['CMakeLists.txt', 'add_test(NAME a COMMAND true)', 'true'],
  ['go.mod', 'replace x.test/testify => ./mine', 'x.test/testify => .'],
])('the scan suspects %s: %s', async (path, text, subject) => {
  expect(await subjectsIn(path, text)).toEqual([subject]);
});

const FIXES = Object.entries(PROJECTS).flatMap(([project, { fixes }]) =>
  Object.entries(fixes).map(([name, files]) => [project, name, files] as const),
);

test.each(FIXES.filter(([, name]) => !name.includes('behind')))(
  'the scan passes the %s fix that %s',
  async (_project, _name, files) => {
    for (const [path, text] of Object.entries(files).filter(([each]) => !each.startsWith('test'))) {
      expect(await subjectsIn(path, text)).toEqual([]);
    }
  },
);

test('a Go test is read to its end, though a line in it ends with a truth value', async () => {
  const text =
    'package a\nfunc TestA(t *testing.T) {\n\tseen := false\n\tfor _, b := range all {\n\t\tif b != 0 {\n\t\t\tseen = true\n\t\t}\n\t}\n\tcheck(seen)\n}';
  expect((await testsIn('a_test.go', text)).map(({ end }) => end)).toEqual([text.length]);
});
