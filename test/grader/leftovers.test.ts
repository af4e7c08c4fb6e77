import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MAX_LEFTOVER_BYTES } from '../../core/grading.ts';
import { jestCacheFolder } from '../../grader/jest-caches.ts';
import { git, installed, patchOf, Workbench } from './harness.ts';

let bench: Workbench;
beforeAll(async () => {
  bench = await Workbench.open();
});
afterAll(() => bench.close());

const MAKEFILE = 'check: check.sh\n\t@echo compiling && install check.sh check\n';
const program = (name: string, build: string) => ({ runner: 'program' as const, argv: [`./${name}`], build });

test('a repeat compiles nothing again, and finds nothing that a test wrote', async () => {
  const root = await bench.repository({ Makefile: MAKEFILE, 'check.sh': '#!/bin/sh\nexit 1\n' });
  const patch = { 'solution.patch': await patchOf(root, { 'check.sh': '#!/bin/sh\nmkdir written\n' }) };
  const tests = [program('check', 'make -s'), program('check', 'rm -r written && touch later')];
  const first = await bench.grade(root, { tests, leave: ['outputs'] }, patch);
  expect(first.output).toContain('compiling');

  await git(root, 'reset', '--hard');
  await git(root, 'clean', '-fdx');
  const archive = { 'outputs.tar': await readFile(join(first.home, 'outputs.tar')) };
  const again = await bench.grade(root, { tests: tests.slice(0, 1), take: ['outputs'] }, { ...patch, ...archive });
  expect(again.output).not.toContain('compiling');
  expect(again.result.files.flatMap((file) => file.tests)).toMatchObject([{ status: 'pass' }]);
  await expect(rm(join(root, 'later'))).rejects.toThrow('ENOENT');
});

test('outputs over the limit are not packed, and the run goes on', async () => {
  const root = await bench.repository({ Makefile: MAKEFILE, 'check.sh': '#!/bin/sh\n' });
  const tests = [program('check', `make -s && truncate -s ${MAX_LEFTOVER_BYTES} large`)];
  const { home, result } = await bench.grade(root, { tests, leave: ['outputs'] });
  expect(result.ending).toBe('completed');
  await expect(readFile(join(home, 'outputs.tar'))).rejects.toThrow('ENOENT');
});

test('Jest leaves what it has transformed, and not the timings by which it orders files', async () => {
  const root = await bench.repository(
    { 'a.test.js': `it('x', () => {});` },
    await installed('jest@30.0.5', '2025-08-01'),
  );
  const { home } = await bench.grade(root, { tests: [{ runner: 'jest', argv: ['jest'] }], leave: ['caches'] });
  const { stdout } = await execa('tar', ['--list', '--file', join(home, 'caches.tar')], { lines: true });
  expect(stdout).toContainEqual(expect.stringContaining('/atest_'));
  expect(stdout.filter((path) => !path.includes('/jest-transform-cache-'))).toEqual([]);
});

const JEST = [{ runner: 'jest' as const, argv: ['jest'] }];

test.each([
  ['another transformer', { 'package.json': '{ "jest": { "transform": { "test.js$": "./checker.js" } } }' }],
  ["the project's own plugin", { '.babelrc': '{ "plugins": ["./plugin.js"] }' }],
])('what %s made is kept for its own state', async (_name, settings) => {
  const files = {
    'a.test.js': `it('x', () => {});`,
    'checker.js': 'exports.process = (code) => ({ code });',
    'plugin.js': 'module.exports = () => ({ visitor: {} });',
  };
  const root = await bench.repository({ ...files, ...settings }, await installed('jest@30.0.5', '2025-08-01'));
  const { home } = await bench.grade(root, { tests: JEST, leave: ['caches', 'outputs'] });
  expect((await readdir(home)).filter((name) => name.endsWith('.tar'))).toEqual(['outputs.tar']);
});

test("Jest's cache is another once Babel's settings change, and not when the code does", async () => {
  const root = await bench.repository({ 'babel.config.js': 'module.exports = {};', 'a.js': '1' });
  const folder = () => jestCacheFolder({ root, cwd: root });
  const before = folder();
  await writeFile(join(root, 'a.js'), '2');
  expect(folder()).toBe(before);
  await writeFile(join(root, 'babel.config.js'), 'module.exports = { compact: true };');
  expect(folder()).not.toBe(before);
});
