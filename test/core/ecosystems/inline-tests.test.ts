import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inlineTestsOf, withInlineTests } from '../../../core/ecosystems/rust/inline-tests.ts';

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

test('tests are told from code, whatever strings, characters and comments hold', () => {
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
