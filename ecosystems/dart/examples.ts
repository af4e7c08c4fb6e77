import { doubling, each, type Example } from '../shared/example.ts';

export const EXAMPLES: Record<string, Example> = {
  dart: doubling({
    language: 'dart',
    untriedFor: 'pub',
    files: { 'pubspec.yaml': 'name: numbers\nenvironment:\n  sdk: ^3.0.0\ndev_dependencies:\n  test: ^1.24.0\n' },
    source: { path: 'lib/numbers.dart', text: (body) => `int twice(int n) => ${body};\n` },
    tests: {
      path: 'test/numbers_test.dart',
      text: (numbers) => `import 'package:numbers/numbers.dart';
import 'package:test/test.dart';

void main() {
${each(numbers, (n) => `  test('of ${n}', () => expect(twice(${n}), ${2 * n}));`)}
}
`,
    },
    id: (n) => `of ${n}`,
  }),
};
