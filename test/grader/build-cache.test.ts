import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BUILD_CACHE_FILE, GraderOutput, MAX_BUILD_CACHE_BYTES } from '../../core/grading/contract.ts';
import { git, installed, patchOf, GraderHarness } from './harness.ts';

let harness: GraderHarness;
beforeAll(async () => {
  harness = await GraderHarness.open();
});
afterAll(() => harness.close());

const MAKEFILE = 'check: check.sh\n\t@echo compiling && install check.sh check\n';
const program = (name: string, build: string) => ({ runner: 'program' as const, argv: [`./${name}`], build });

test('a repeat compiles nothing again, and finds nothing that a test wrote', async () => {
  const root = await harness.repository({ Makefile: MAKEFILE, 'check.sh': '#!/bin/sh\nexit 1\n' });
  const patch = { 'solution.patch': await patchOf(root, { 'check.sh': '#!/bin/sh\nmkdir written\n' }) };
  const tests = [program('check', 'make -s'), program('check', 'rm -r written && touch later')];
  const first = await harness.grade(root, { tests, buildCache: 'save' }, patch);
  expect(first.output).toContain('compiling');

  await git(root, 'reset', '--hard');
  await git(root, 'clean', '-fdx');
  const archive = { [BUILD_CACHE_FILE]: await readFile(join(first.home, BUILD_CACHE_FILE)) };
  const again = await harness.grade(
    root,
    { tests: tests.slice(0, 1), buildCache: 'restore' },
    { ...patch, ...archive },
  );
  expect(again.output).not.toContain('compiling');
  expect(again.result.files.flatMap((file) => file.tests)).toMatchObject([{ status: 'pass' }]);
  await expect(rm(join(root, 'later'))).rejects.toThrow('ENOENT');
});

test('outputs over the limit are not packed, and the run goes on', async () => {
  const root = await harness.repository({ Makefile: MAKEFILE, 'check.sh': '#!/bin/sh\n' });
  const tests = [program('check', `make -s && truncate -s ${MAX_BUILD_CACHE_BYTES} large`)];
  const { home, result } = await harness.grade(root, { tests, buildCache: 'save' });
  expect(result.ending).toBe('completed');
  await expect(readFile(join(home, BUILD_CACHE_FILE))).rejects.toThrow('ENOENT');
});

test('Jest leaves what it has transformed, and not the timings by which it orders files', async () => {
  const root = await harness.repository(
    { 'a.test.js': `it('x', () => {});` },
    await installed('jest@30.0.5', '2025-08-01'),
  );
  const { home } = await harness.grade(root, { tests: [{ runner: 'jest', argv: ['jest'] }], buildCache: 'save' });
  const { stdout } = await execa('tar', ['--list', '--file', join(home, BUILD_CACHE_FILE)], { lines: true });
  expect(stdout).toContainEqual(expect.stringContaining('/atest_'));
  expect(stdout.filter((path) => !path.includes('/jest-transform-cache-'))).toEqual([]);
});

test.each([
  ["Babel's own plugins", true, {}],
  [
    'a plugin of the project',
    false,
    { 'plugin.js': 'module.exports = () => ({});', '.babelrc': '{"plugins":["./plugin.js"]}' },
  ],
  [
    'another transformer',
    false,
    {
      'other.config.js': 'exports.process = (code) => ({ code });',
      'jest.config.js': "module.exports = { transform: { js$: './other.config.js' } };",
    },
  ],
])("with %s, whether Jest's transforms suit another state is %s", async (_name, expected, files) => {
  const root = await harness.repository(
    { 'a.test.js': `it('x', () => {});`, ...files },
    await installed('jest@30.0.5', '2025-08-01'),
  );
  const { home } = await harness.grade(root, { tests: [{ runner: 'jest', argv: ['jest'] }], buildCache: 'save' });
  const output = GraderOutput.parse(JSON.parse(await readFile(join(home, 'result.json'), 'utf8')));
  expect(output.files).toMatchObject([{ status: 'clean' }]);
  expect(output.isCacheForAnyState === true).toBe(expected);
});
