// One small project in each language that gets synthetic bugs. Its only function has a text that nothing else has, so
// that a test can look for the function in sources and in compiled code alike.
import { needing, pom } from '../../ecosystems/java/examples.ts';
import { LIBRARY, testOf } from './library.ts';

export const SECRET = 'only-the-original-says-this';

const braces = (head: string, tail = '') => `${head} {
  if (n < 0) {
    return "${SECRET}";
  }
  return "plain";
}
${tail}`;

const withCMake = (suffix: string) => ({
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.14)\nproject(sign)\nenable_testing()\nadd_executable(sign_test tests/sign_test.${suffix} sign.${suffix})\nadd_test(sign_test sign_test)\n`,
  [`sign.${suffix}`]: braces('const char *sign(int n)'),
  [`tests/sign_test.${suffix}`]: `const char *sign(int n);\nint main(void) { return sign(-1)[0] != 'o' || sign(0)[0] != 'p'; }\n`,
});
const CHECKS = "test('sign', () => assert.deepEqual([sign(-1)[0], sign(0)[0]], ['o', 'p']));";

export const BUG_PROJECTS: Record<string, Record<string, string>> = {
  javascript: {
    'package.json': LIBRARY['package.json'] as string,
    'src/sign.js': braces('function sign(n)', 'module.exports = { sign };\n'),
    'dist/sign.min.js': `exports.sign=n=>n<0?"${SECRET}":"plain"`,
    'test/sign.test.js': testOf(`const { sign } = require('../src/sign');\n${CHECKS}`),
  },
  typescript: {
    '.gitignore': 'node_modules\nlib\n',
    'package.json': JSON.stringify({
      name: 'sign',
      main: 'lib/sign.js',
      scripts: { build: 'tsc', pretest: 'npm run build', test: 'node --test' },
      devDependencies: { typescript: '^5' },
    }),
    'tsconfig.json': JSON.stringify({ compilerOptions: { outDir: 'lib', sourceMap: true }, include: ['src'] }),
    'src/sign.ts': braces('export function sign(n: number): string'),
    'test/sign.test.js': testOf(`const { sign } = require('../lib/sign');\n${CHECKS}`),
  },
  python: {
    'pyproject.toml':
      '[project]\nname = "sign-lib"\nversion = "1.0"\n\n[project.optional-dependencies]\ntest = ["pytest"]\n',
    'src/sign_lib/__init__.py': `def sign(n):\n    """Names a number's sign."""\n    if n < 0:\n        return "${SECRET}"\n    return "plain"\n`,
    'tests/test_sign.py':
      'from sign_lib import sign\n\n\ndef test_sign():\n    assert sign(-1)[0] + sign(0)[0] == "op"\n',
  },
  go: {
    'go.mod': 'module example.test/sign\n\ngo 1.21\n',
    'sign.go': braces('package sign\n\nfunc Sign(n int) string').replace('(n < 0)', 'n < 0').replaceAll(';', ''),
    'sign_test.go': `package sign\n\nimport "testing"\n\nfunc TestSign(t *testing.T) {\n\tif Sign(-1)[0] != 'o' || Sign(0)[0] != 'p' {\n\t\tt.Error("wrong sign")\n\t}\n}\n`,
  },
  rust: {
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': '[package]\nname = "sign"\nversion = "1.0.0"\nedition = "2021"\n',
    'src/lib.rs': `pub fn sign(n: i32) -> &'static str {\n    if n < 0 {\n        return "${SECRET}";\n    }\n    "plain"\n}\n\n#[test]\nfn signs() {\n    assert!(sign(-1).starts_with('o') && sign(0).starts_with('p'));\n}\n`,
  },
  java: {
    'pom.xml': pom('sign', needing('org.junit.jupiter:junit-jupiter:5.10.1')),
    'src/main/java/lib/Sign.java': braces(
      'package lib;\n\npublic class Sign {\npublic static String sign(int n)',
      '}\n',
    ),
    'src/test/java/lib/SignTest.java': `package lib;\n\npublic class SignTest {\n  @org.junit.jupiter.api.Test public void signs() {\n    if (Sign.sign(-1).charAt(0) != 'o' || Sign.sign(0).charAt(0) != 'p') throw new AssertionError();\n  }\n}\n`,
  },
  c: withCMake('c'),
  'c++': withCMake('cpp'),
};
