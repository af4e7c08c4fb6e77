import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../core/domain/files/supported-languages.ts';
import { fullStatement, interfaceOf } from '../../../core/domain/tasks/interface/section.ts';
import { diffOf, TASK } from '../../support/tasks.ts';

function taskWith(path: string, fix: string, tests: string, newNames: string[], before: string | null = '') {
  const fixPatch = Buffer.from(diffOf(path, before, `${fix}\n`));
  const testPatch = Buffer.from(diffOf(`test/${path}`, null, `${tests}\n`));
  return { change: { ...TASK.change, fixPatch, testPatch }, newNames };
}

const DECLARATIONS = [
  [
    'a.js',
    'export function clamp(n, low = 0, high = secret(1)) { return secret; }',
    'export function clamp(n, low = 0, high = …)',
  ],
  ['a.js', 'exports.clamp = function (n) { // secret\n  secret();\n};', 'exports.clamp(n)'],
  ['a.js', 'const clamp = n => secret(n);', 'const clamp(n)'],
  ['a.js', 'export const clamp = secret(2);', 'export const clamp'],
  ['a.ts', 'export const clamp = (n: number): number => secret(n);', 'export const clamp(n: number): number'],
  [
    'a.ts',
    'function clamp<T>(\n  n: T, // secret\n  low?: T,\n): T {\n  secret();\n}',
    'function clamp<T>(n: T, low?: T): T',
  ],
  ['a.py', 'def clamp(n: int, *, low="a:b") -> int: return secret', 'def clamp(n: int, *, low="a:b") -> int'],
  ['a.py', 'clamp = secret', 'clamp'],
  ['a.go', 'func (r *Range) clamp(n int) (int, error) { return secret }', 'func (r *Range) clamp(n int) (int, error)'],
  ['a.rs', "pub fn clamp<'a>(n: &'a str) -> &'a str { secret }", "pub fn clamp<'a>(n: &'a str) -> &'a str"],
  ['a.rs', 'pub const clamp: u32 = secret;', 'pub const clamp: u32'],
  [
    'A.java',
    'public static <T> List<T> clamp(T n) throws Bad {\n  secret();\n}',
    'public static <T> List<T> clamp(T n) throws Bad',
  ],
  ['a.c', 'const char *clamp(int n)\n{\n  secret();\n}', 'const char *clamp(int n)'],
  ['a.h', '#define clamp(n) (secret)', '#define clamp(n)'],
  ['a.h', '#define clamp secret', '#define clamp'],
  ['a.cpp', 'std::vector<int> Range::clamp(int n) { secret(); }', 'std::vector<int> Range::clamp(int n)'],
  ['a.kt', 'fun Int.clamp(low: Int): Int = secret', 'fun Int.clamp(low: Int): Int'],
  ['a.swift', 'public func clamp(_ n: Int) throws -> Int { secret }', 'public func clamp(_ n: Int) throws -> Int'],
  ['a.dart', 'int clamp(int n, {int low = 0}) => secret;', 'int clamp(int n, {int low = 0})'],
  ['a.scala', 'def clamp[T](n: T)(low: T): T = secret', 'def clamp[T](n: T)(low: T): T'],
  ['a.clj', '(defn clamp\n  "The secret."\n  [n low]\n  (secret n))', '(defn clamp [n low])'],
  ['a.ex', 'def clamp(n, low \\\\ 0) when secret(n), do: secret', 'def clamp(n, low \\\\ 0)'],
  ['a.lua', 'function M.clamp(n) return secret end', 'function M.clamp(n)'],
  ['a.hs', 'clamp :: Ord a => a -> a\nclamp n = secret', 'clamp :: Ord a => a -> a'],
  ['a.erl', 'clamp(N, Low) when secret(N) -> secret.', 'clamp(N, Low)'],
  ['a.jl', 'clamp(n::Int; low=0) = secret', 'clamp(n::Int; low=0)'],
  ['a.r', 'clamp <- function(n, low = 0) secret(n)', 'clamp(n, low = 0)'],
  ['a.rb', 'def self.clamp(n, low = 0)\n  secret(n)\nend', 'def self.clamp(n, low = 0)'],
  ['a.ml', 'let clamp ~low n = secret n', 'let clamp ~low n'],
  ['a.mli', 'val clamp : low:int -> int -> int', 'val clamp : low:int -> int -> int'],
  ['a.fs', 'let clamp (n: int) : int =\n    secret n', 'let clamp (n: int) : int'],
] as const;

test.each(DECLARATIONS)('%s: %j is listed with no body', (path, fix, signature) => {
  expect(interfaceOf(taskWith(path, fix, 'clamp(1)', ['clamp']))).toBe(`- \`${signature}\`, in \`${path}\``);
});

test('every language has a case above', () => {
  const tried: string[] = DECLARATIONS.map(([path]) => posix.extname(path));
  expect([...LANGUAGES.values()].filter(({ extensions }) => !extensions.some((each) => tried.includes(each)))).toEqual(
    [],
  );
});

test('a new type comes with its constructor and the members that the tests use', () => {
  const fix =
    'class Range:\n    def __init__(self, low):\n        width = 1\n    def size(self):\n        pass\n    def helper(self):\n        pass';
  expect(interfaceOf(taskWith('a.py', fix, 'Range(1).size()', ['Range'])).split('\n')).toEqual([
    '- `class Range`, in `a.py`',
    '- `def __init__(self, low)`, within `Range`, in `a.py`',
    '- `def size(self)`, within `Range`, in `a.py`',
  ]);
});

test('an enumeration comes with the constants that the tests use, and a private namesake stays unnamed', () => {
  const fix =
    'public enum Mode {\n  STRICT,\n  UNUSED;\n  public boolean isOn() {}\n  private static class Helper {\n    boolean isOn() {}\n  }\n}';
  expect(interfaceOf(taskWith('Mode.java', fix, 'Mode.STRICT.isOn()', ['Mode', 'isOn'])).split('\n')).toEqual([
    '- `public enum Mode`, in `Mode.java`',
    '- `STRICT`, within `Mode`, in `Mode.java`',
    '- `public boolean isOn()`, within `Mode`, in `Mode.java`',
  ]);
});

test('a name that is no declaration is listed as what it is', () => {
  const before = 'function load(path) {\n}\n';
  const fix = "function load(path, encoding) {\n  const strictMode = secret.strictMode;\n  fail('too_deep');\n}";
  expect(
    interfaceOf(taskWith('a.js', fix, 'load()', ['encoding', 'strictMode', 'too_deep'], before)).split('\n'),
  ).toEqual([
    '- `encoding`, as in `function load(path, encoding)`, in `a.js`',
    '- `strictMode`, an option, key or other name in `a.js`',
    '- `too_deep`, part of a string in `a.js`',
  ]);
  expect(interfaceOf(taskWith('src/utc/index.js', 'secret();', "require('../src/utc');", [], null))).toBe(
    '- `src/utc/index.js`, a new file',
  );
});

test("a method is placed in its type, and a table of the fix's own is not listed", () => {
  const before = 'impl<T> Range<T> {\n    fn low(&self) {}\n}\n';
  const method = before.replace('{}', '{}\n    pub fn clamp(&self) -> T { secret }');
  expect(interfaceOf(taskWith('a.rs', method, 'r.clamp()', ['clamp'], before))).toBe(
    '- `pub fn clamp(&self) -> T`, within `Range`, in `a.rs`',
  );
  expect(interfaceOf(taskWith('a.js', 'const overrides = {\n  concat(other) {\n  },\n};', '[].concat(1)', []))).toBe(
    '',
  );
});

test('a name that is no plain word is listed too', () => {
  expect(interfaceOf(taskWith('a.clj', '(defn in-range? [n] (secret))', '(is (in-range? 1))', []))).toBe(
    '- `(defn in-range? [n])`, in `a.clj`',
  );
});

test('only what the statement gives in full is left out', () => {
  const task = taskWith('a.py', 'def clamp(n, low):\n    secret(n.strict)', 'clamp(1)', ['clamp', 'strict']);
  const given = (statement: string) => fullStatement({ ...task, change: { ...task.change, statement } });
  expect(given('Add a strict clamp\n')).toBe(
    'Add a strict clamp\n\n### Names that the tests need\n\n- `def clamp(n, low)`, in `a.py`\n',
  );
  expect(given('Add a strict `def clamp(n,low)`\n')).toBe('Add a strict `def clamp(n,low)`\n');
});
