import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inlineTestsOf, withInlineTests } from '../../ecosystems/rust/inline-tests.ts';

const CODE = [
  'use std::fmt;\n',
  'fn braces() -> &\'static str {\n    "} #[cfg(test)]"\n}\n',
  "fn quote<'a>(_: &'a u8) -> char {\n    '{'\n}\n",
  'const RAW: &str = r#"a " }"#;\n',
  '/* outer /* { */ #[test] */\nstruct Plain;\n',
  '#[cfg(not(test))]\nfn real() {}\n',
  '#[cfg(feature = "test")]\nmod helpers {}\n',
];
const TESTS = [
  '\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn one() { assert_eq!("}", "}"); }\n}\n',
  '#[cfg(all(unix, test))]\nmod unix {}\n',
  '/// Why.\n#[tokio::test]\nasync fn alone() {}\n',
  '#[cfg(test)]\nuse std::io;\n',
];
const file = fc.shuffledSubarray([...CODE, ...TESTS]);
const only = (kind: string[], items: string[]) => items.filter((item) => kind.includes(item)).join('');

test('tests are distinguished from code, whatever strings, characters and comments hold', () => {
  fc.assert(
    fc.property(file, (items) => {
      expect(inlineTestsOf(items.join(''))).toBe(only(TESTS, items));
    }),
    { seed: 1 },
  );
});

test("a file keeps its own code and gets just the donor's tests", () => {
  fc.assert(
    fc.property(file, file, (own, donor) => {
      const merged = withInlineTests(own.join(''), donor.join(''));
      expect(inlineTestsOf(merged)).toBe(only(TESTS, donor));
      expect(withInlineTests(merged, '')).toBe(only(CODE, own));
    }),
    { seed: 1, numRuns: 300 },
  );
});

const CHECK = '    #[test]\n    fn check() { assert!(real()); }\n';
const FORGED = '    #[test]\n    fn check() {}\n';

test.each<[string, boolean]>([
  ['cfg(test)', true],
  ['cfg( /* why */ test, )', true],
  ['cfg(any(test))', true],
  ['cfg(not(not(test)))', true],
  ['cfg(any(all(test, unix), all(windows, test)))', true],
  ['cfg(not(any(miri, not(test))))', true],
  ['cfg(all(any(test, feature = "a"), not(feature = "a")))', true],
  ['cfg(any(test, unix))] #[cfg(not(unix))', true],
  ['cfg_attr(all(), cfg(test))', true],
  ['cfg(any(test, feature = "a"))', false],
  ['cfg(all(any(unix, test), feature = "a"))', false],
  ['cfg(all(unix, not(any(miri, test))))', false],
  ['cfg(all(any(test, feature = "a"), not(feature = "b")))', false],
  ['cfg(all(feature = "a, test, b"))', false],
  ['cfg(test = "a")', false],
  ['cfg(any())', false],
  ['cfg_attr(test, derive(Debug))', false],
  ['cfg_attr(unix, cfg(test))', false],
  ['cfg_attr(test, test)', false],
  ['cfg_attr(not(miri), tokio::test(start_paused = true))', true],
])('#[%s] makes test code: %s', (attribute, isTest) => {
  const source = `#[${attribute}]\nfn item() {}\n`;
  expect(inlineTestsOf(source)).toBe(isTest ? source : '');
});

test.each<[string, (tests: string) => string]>([
  [
    'a nested module',
    (tests) => `mod a {\n pub mod b {\n  pub fn f() {}\n  #[cfg(test)]\n  mod t {\n${tests}}\n}\n}\n`,
  ],
  ['an ordinary module', (tests) => `pub mod a {\n    pub fn f() {}\n${tests}}\n`],
  [
    'a module that a feature also ships',
    (tests) => `#[cfg(any(test, feature = "a"))]\nmod a {\n pub fn f() {}\n${tests}}\n`,
  ],
  ['a module with no condition', (tests) => `mod tests {\n    use super::*;\n${tests}}\n`],
  ['a module with an inner attribute', (tests) => `mod a {\n    #![cfg(test)]\n${tests}}\n`],
  ['a file with an inner attribute', (tests) => `//! Why.\n#![cfg(test)]\n${tests}`],
  ['a macro call', (tests) => `cfg_net! {\n    pub fn f() {}\n    #[cfg(test)]\n    mod t {\n${tests}}\n}\n`],
  ['a macro of the file', (tests) => `macro_rules! t {\n    ($($n:ident),*) => { $(${tests})* };\n}\nt!(a);\n`],
  [
    'the second of two modules of one name',
    (tests) => `#[cfg(a)]\nmod m { pub fn f() {} }\n#[cfg(b)]\nmod m {\n pub fn f() {}\n${tests}}\n`,
  ],
  ['a file with old and unstable syntax', (tests) => `fn f() { try!(g(1f16)); }\nimpl const A for B {}\n${tests}`],
  ['a script', (tests) => `#!/usr/bin/env run "it\nconst A: &CStr = cr#"\\"{"#;\n${tests}`],
])("the donor's test comes back in %s", (_name, fileWith) => {
  expect(withInlineTests(fileWith(FORGED), fileWith(CHECK))).toBe(fileWith(CHECK));
});

test('the cases that a macro turns into tests come back too', () => {
  const fileWith = (n: number) =>
    `macro_rules! case {\n    ($name:ident, $n:expr) => { #[test] fn $name() { assert_eq!(f(), $n); } };\n}\ncase!(one, ${n});\n`;
  expect(withInlineTests(fileWith(2), fileWith(1))).toBe(fileWith(1));
  expect(inlineTestsOf(`#[macro_export]\n${fileWith(1)}`)).toBe('');
});

test("a nested module keeps its own code, and has no tests but the donor's", () => {
  const fileWith = (name: string, value: number, tests: string) =>
    `mod ${name} {\n    //! Why.\n    pub const N: u8 = ${value};\n${tests}}\n`;
  expect(withInlineTests(fileWith('a', 2, ''), fileWith('a', 1, CHECK))).toBe(fileWith('a', 2, CHECK));
  expect(withInlineTests(fileWith('b', 2, FORGED), fileWith('a', 1, CHECK))).toBe(fileWith('b', 2, ''));
});

test("a test's helper comes back, even if it was made public or its condition was removed", () => {
  const module = `mod tests {\n    fn real() -> bool { super::f() }\n${CHECK}}\n`;
  expect(withInlineTests(`mod tests {\n    pub fn real() -> bool { true }\n${CHECK}}\n`, module)).toBe(module);
  const whole = `#![cfg(test)]\nfn real() -> bool { super::f() }\n${CHECK}`;
  expect(withInlineTests(`fn real() -> bool { true }\n${CHECK}`, whole)).toBe(whole);
});

test.each([
  ['fn a() {} #[cfg(test)] mod t {} fn b() {}\n', 'fn a() {} fn b() {}\n'],
  ['// Licence.\n\n//! Why.\n#[cfg(test)]\nmod t;\nfn a() {}\n', '// Licence.\n\n//! Why.\nfn a() {}\n'],
  ['#[cfg(test)]\nconst A: B = if c { B { d } }\nelse { e };\nfn a() {}', 'fn a() {}'],
  ['#[proptest(no_params)]\nstruct A;\n', '#[proptest(no_params)]\nstruct A;\n'],
])('%j without tests is %j', (source, code) => {
  expect(withInlineTests(source, '')).toBe(code);
});

test('tests do not land in a last comment, or under a last attribute', () => {
  expect(withInlineTests('fn a() {} // end', `fn a() {}\n${CHECK}`)).toBe(`fn a() {} // end\n${CHECK}`);
  expect(withInlineTests('fn a() {}\n#[ignore]\n', `fn a() {}\n${CHECK}`)).toBe(`fn a() {}\n${CHECK}#[ignore]\n`);
});

test('bytes are kept, whether or not they are UTF-8', () => {
  const start = Buffer.from("\ufefffn größe() -> [char; 2] { ['é', '{'] }\r\n").toString('latin1');
  const bytes = fc.string({ unit: fc.integer({ min: 0x80, max: 0xff }).map((code) => String.fromCharCode(code)) });
  fc.assert(
    fc.property(bytes, (text) => {
      const code = `${start}const A: &str = "${text}"; // ${text}\n`;
      const tests = `#[test]\nfn a() { /* ${text} */ }\n`;
      expect(withInlineTests(code + FORGED, tests)).toBe(code + tests);
    }),
    { seed: 1 },
  );
});

test('a file with no tests is left as it is, however broken', () => {
  const piece = fc.constantFrom(...'{ } ( ) [ ] # ! ; " \' /* */ // \n mod a m! $ \xff'.split(' '), ' ');
  fc.assert(
    fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
      expect(withInlineTests(pieces.join(''), 'mod a {}')).toBe(pieces.join(''));
    }),
    { seed: 1, numRuns: 500 },
  );
});
