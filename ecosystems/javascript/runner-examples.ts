// Runners that need something of the image, or of the plan. The others are tried without Docker, in test/grader/.
import { doubling, each, type Example } from '../shared/example.ts';

const project = (node: number, fields: object) => ({
  '.nvmrc': `${node}\n`,
  'package.json': JSON.stringify({ name: 'numbers', version: '1.0.0', ...fields }),
});

const COMMON_JS = {
  path: 'src/numbers.js',
  text: (body: string) => `exports.twice = function (n) { return ${body}; };\n`,
};
const TYPED = { path: 'src/numbers.ts', text: (body: string) => `export const twice = (n: number) => ${body};\n` };

const specs = (header: string) => (numbers: number[]) =>
  `${header}\n${each(numbers, (n) => `it('of ${n}', function () { expect(twice(${n})).toBe(${2 * n}); });`)}\n`;
const id = (n: number) => `of ${n}`;

export const EXAMPLES: Record<string, Example> = {
  // The script's pattern misses the touched test, and Node is as old as the hooks allow.
  jasmine: {
    ...doubling({
      language: 'javascript',
      files: {
        ...project(4, { scripts: { test: 'jasmine spec/*.js' }, devDependencies: { jasmine: '2.5.3' } }),
        'spec/other.js': `it('passes', function () {});\n`,
      },
      source: COMMON_JS,
      tests: { path: 'spec/unit/numbers.js', text: specs(`var twice = require('../../src/numbers').twice;`) },
      id,
    }),
    passToPass: ['spec/other.js > passes', 'spec/unit/numbers.js > of 2'],
  },
  karma: doubling({
    language: 'javascript',
    files: {
      ...project(22, {
        scripts: { test: 'karma start' },
        devDependencies: { karma: '^6.4.0', 'karma-jasmine': '^5.1.0' },
      }),
      'karma.conf.js': `module.exports = (config) =>
  config.set({ frameworks: ['jasmine'], files: ['src/*.js', 'test/*.js'], browsers: ['PhantomJS'] });\n`,
    },
    source: { path: 'src/numbers.js', text: (body) => `function twice(n) { return ${body}; }\n` },
    tests: { path: 'test/numbers.js', text: specs('') },
    id,
  }),
  bun: doubling({
    language: 'typescript',
    files: project(22, { scripts: { test: 'bun test' } }),
    source: TYPED,
    tests: {
      path: 'test/numbers.test.ts',
      text: specs(`import { expect, it } from 'bun:test';\nimport { twice } from '../src/numbers';`),
    },
    id,
  }),
  deno: doubling({
    language: 'typescript',
    files: project(22, { scripts: { test: 'deno test' } }),
    source: TYPED,
    tests: {
      path: 'test/numbers.test.ts',
      text: (numbers) => `import { twice } from '../src/numbers.ts';
${each(numbers, (n) => `Deno.test('of ${n}', () => { if (twice(${n}) !== ${2 * n}) throw new Error('wrong'); });`)}\n`,
    },
    id,
  }),
};
