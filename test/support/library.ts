// A tiny library with node:test tests and no dependencies, for tests that are about something else.
import type { Files, RepositoryWriter } from '../../cli/demo/repository-writer.ts';

export const LIBRARY: Files = {
  'package.json': JSON.stringify({ name: 'lib', scripts: { test: 'node --test' } }),
  '.github/workflows/ci.yml': 'on: push\n',
  'src/one.js': 'module.exports = 1;\n',
  'test/one.test.js': testOf("test('is one', () => assert.equal(require('../src/one'), 1));"),
};

export function testOf(body: string): string {
  return `const assert = require('node:assert');\nconst { describe, test } = require('node:test');\n${body}\n`;
}

/** A new module and its test, which fails without it. */
export function feature(name: string): Files {
  return {
    [`src/${name}.js`]: `module.exports = '${name}';\n`,
    [`test/${name}.test.js`]: testOf(`test('${name}', () => assert.equal(require('../src/${name}'), '${name}'));`),
  };
}

/** Squashes pull request `number`, which closes the issue a thousand above it. */
export function squash(repository: RepositoryWriter, number: number, files = feature(`f${number}`)): Promise<string> {
  return repository.commit(`Change ${number} (#${number})\n\nFixes #${number + 1000}`, files);
}
