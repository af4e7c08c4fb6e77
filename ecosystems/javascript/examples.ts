// The package managers have examples of their own in test/e2e/, and the runners in test/grader/.
import { doubling, each, type Example } from '../shared/example.ts';

const project = (fields: object) => ({
  '.nvmrc': '22\n',
  'package.json': JSON.stringify({ name: 'numbers', version: '1.0.0', type: 'module', ...fields }),
});

const testsOf = (source: string) => (numbers: number[]) => `import assert from 'node:assert';
import { test } from 'node:test';
import { twice } from '../${source}';

${each(numbers, (n) => `test('of ${n}', () => assert.equal(twice(${n}), ${2 * n}));`)}
`;

export const EXAMPLES: Record<string, Example> = {
  javascript: doubling({
    language: 'javascript',
    isBuiltByDefault: true,
    files: project({ scripts: { test: 'node --test' } }),
    source: { path: 'src/numbers.js', text: (body) => `export const twice = (n) => ${body};\n` },
    tests: { path: 'test/numbers.test.js', text: testsOf('src/numbers.js') },
    id: (n) => `of ${n}`,
  }),
  typescript: doubling({
    language: 'typescript',
    isBuiltByDefault: true,
    files: project({
      scripts: { test: 'node --import tsx --test test/*.test.ts' },
      devDependencies: { tsx: '^4.7.0' },
    }),
    source: { path: 'src/numbers.ts', text: (body) => `export const twice = (n: number): number => ${body};\n` },
    tests: { path: 'test/numbers.test.ts', text: testsOf('src/numbers.ts') },
    id: (n) => `of ${n}`,
  }),
};
