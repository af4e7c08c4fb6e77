// What the text of a test file, or of a script that starts tests, says about its runner.
import { classifyPath } from '../../../core/domain/files/paths.ts';
import type { JavaScriptRunner } from './runner-flags.ts';

const IMPORT = /\b(?:require\s*\(|from|import)\s*['"]([^'"\n]+)['"]/g;

const LIBRARIES: [RegExp, JavaScriptRunner][] = [
  [/^vitest$/, 'vitest'],
  [/^@jest\/globals$/, 'jest'],
  [/^node:test$/, 'node-test'],
  [/^bun:test$/, 'bun'],
  [/^ava$/, 'ava'],
  [/^tap$/, 'tap'],
  [/^(blue-)?tape$/, 'tape'],
  [/^uvu$/, 'uvu'],
  [/^vows$/, 'vows'],
  [/^(@hapi\/)?lab$/, 'lab'],
  [/^karma$/, 'karma'],
  [/^mocha$/, 'mocha'],
  [/^jasmine$/, 'jasmine'],
  [/^nodeunit$/, 'nodeunit'],
];

export function importsOf(text: string): string[] {
  return [...text.matchAll(IMPORT)].map(([, name = '']) => name);
}

export function runnerImportedBy(text: string): JavaScriptRunner | undefined {
  const names = importsOf(text);
  const found = LIBRARIES.find(([pattern]) => names.some((name) => pattern.test(name)))?.[1];
  return found ?? (/\bDeno\.test\(/.test(text) ? 'deno' : undefined);
}

/** Whether it calls `describe`, `it`, `test` or the like. */
export function declaresTests(text: string): boolean {
  return /(^|[^\w.]|QUnit\.)[fx]?(describe|suite|it|test|asyncTest)(\.\w+)?\s*\(?\s*['"`]|\bdescribe\(/.test(text);
}

const TYPESCRIPT = /(?<!\.d)\.[cm]?tsx?$/;
const ABOUT_TYPES =
  /(^|[/._-])(test-d|spec-d|tst|tsd|types?|typings?|typescript|typecheck|definitions?|dts|dtslint|type-?tests?|ts(?=\/))[/._-]/i;
const TYPE_ASSERTION = /\b(expect|assert)(Type|Assignable|Error)|\bExpect<|@ts-expect-error|\$Expect/;

/** Whether a test file is there to be type-checked. An ordinary test of a module called `types` is not. */
export function isTypeTest(path: string, text: string): boolean {
  const isNamedSo = TYPESCRIPT.test(path) && ABOUT_TYPES.test(path) && classifyPath(path) === 'test';
  return isNamedSo && (!declaresTests(text) || TYPE_ASSERTION.test(text));
}
