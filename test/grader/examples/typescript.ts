// Runners whose tests are in TypeScript.
import type { Example } from './example.ts';

export function borpExample(): Example {
  const header = `import { it } from 'node:test';`;
  return {
    command: { runner: 'borp', argv: ['borp', '--coverage'] },
    suffix: '.ts',
    files: {
      '.gitignore': 'node_modules\ndist\n',
      'tsconfig.json': JSON.stringify({ compilerOptions: { outDir: 'dist', rootDir: '.', skipLibCheck: true } }),
      'test/a-missing.test.ts': `import '../added-by-the-fix';`,
      'test/main.test.ts': `${header} it('fails', () => { throw new Error('no'); });`,
      'test/other.test.ts': `${header} it('passes', (): void => {});`,
    },
    expected: {
      'test/a-missing.test.ts': 'unloaded',
      'test/main.test.ts': 'clean',
      'test/main.test.ts > fails': 'fail',
      'test/other.test.ts': 'clean',
      'test/other.test.ts > passes': 'pass',
    },
  };
}

export function typesExample(runner: 'tsc' | 'tsd' | 'vitest'): Example {
  const argv = { tsc: ['tsc', '--noEmit'], tsd: ['tsd'], vitest: ['vitest', 'run', '--typecheck.only'] }[runner];
  const test = (line: string) =>
    `import { twice } from '../index';` +
    (runner === 'vitest' ? `import { it } from 'vitest'; it('type-checks', () => { ${line} });` : line);
  return {
    command: { runner, argv },
    suffix: '-d.ts',
    files: {
      'package.json': JSON.stringify({ types: 'index.d.ts', tsd: { directory: 'test' } }),
      'tsconfig.json': JSON.stringify({ compilerOptions: { strict: true, skipLibCheck: true, types: [] } }),
      'index.d.ts': 'export function twice(n: number): number;',
      'test/main.test-d.ts': test(`twice('2');`),
      'test/other.test-d.ts': test('twice(2);'),
      ...(runner !== 'vitest' && { 'test/b-syntax.test-d.ts': ')' }),
    },
    expected: {
      'test/main.test-d.ts': 'clean',
      'test/main.test-d.ts > type-checks': 'fail',
      'test/other.test-d.ts': 'clean',
      'test/other.test-d.ts > type-checks': 'pass',
      ...(runner !== 'vitest' && {
        'test/b-syntax.test-d.ts': 'clean',
        'test/b-syntax.test-d.ts > type-checks': 'fail',
      }),
    },
  };
}

export function runtimeExample(runner: 'bun' | 'deno'): Example {
  const header = runner === 'bun' ? `import { test } from 'bun:test';` : 'const test = Deno.test;';
  return {
    command: { runner, argv: [runner, 'test', runner === 'bun' ? '--bail' : '--fail-fast'] },
    suffix: '.ts',
    files: {
      'test/support/helper.ts': `throw new Error('not a test');`,
      'test/a-missing.test.ts': `import '../added-by-the-fix.ts';`,
      'test/main.test.ts': `${header} test('fails', () => { throw new Error('no'); }); test('passes', () => {});`,
      'test/other.test.ts': `${header} test('passes', (): void => {});`,
    },
    expected: {
      'test/a-missing.test.ts': 'unloaded',
      'test/main.test.ts': 'clean',
      'test/main.test.ts > fails': 'fail',
      'test/main.test.ts > passes': 'pass',
      'test/other.test.ts': 'clean',
      'test/other.test.ts > passes': 'pass',
    },
  };
}
