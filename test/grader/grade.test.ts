import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type Files, installed, patchOf, GraderHarness } from './harness.ts';

let harness: GraderHarness;
let project: (files: Files) => Promise<string>;
beforeAll(async () => {
  harness = await GraderHarness.open();
  const nodeModules = await installed('mocha@11.7.1', '2025-08-01');
  project = (files) => harness.repository(files, nodeModules);
}, 300_000);
afterAll(() => harness.close());

const tests = [{ runner: 'mocha' as const, argv: ['mocha', '--timeout', '0'] }];
const PASSING = { 'test/a.js': `describe('a', () => { it('passes', () => {}); });` };
const PASSED = { 'test/a.js': 'clean', 'test/a.js > a > passes': 'pass' };
const second = (body: string) => ({ ...PASSING, 'test/b.js': `describe('b', () => { it('x', ${body}); });` });
const shell = (script: string, cwd = '.') => ({ runner: 'exit-status' as const, argv: ['bash', '-c', script], cwd });

describe('limits', () => {
  it('stops a run that hangs, and keeps what had finished', async () => {
    const root = await project(second('() => { for (;;); }'));
    const { result, statuses } = await harness.grade(root, { tests, timeoutSeconds: 10 });
    expect(result.ending).toBe('timeout');
    expect(statuses).toEqual({ ...PASSED, 'test/b.js': 'failed' });
  });

  it('stops a test that prints without end', async () => {
    const root = await project(second(`(done) => { setInterval(() => console.log('x'.repeat(1000))); }`));
    const { result, statuses, output } = await harness.grade(root, { tests, maxOutputBytes: 20_000 });
    expect(result.ending).toBe('output-limit');
    expect(statuses).toMatchObject(PASSED);
    expect(Buffer.byteLength(output)).toBeLessThanOrEqual(20_000);
  });

  it('counts the build against the time, and starts nothing after the limit', async () => {
    const job = { build: [{ run: 'sleep 60' }], tests: [shell('echo started')], timeoutSeconds: 0.5 };
    const { result, output } = await harness.grade(await project({}), job);
    expect(result).toEqual({ ending: 'timeout', buildFailed: true, files: [] });
    expect(output).toBe('');
  });

  it('gives no result for a file whose worker was killed', async () => {
    const files = {
      'a.test.js': `it('x', () => {});`,
      'b.test.js': `it('x', () => process.kill(process.pid, 'SIGKILL'));`,
    };
    const root = await harness.repository(files, await installed('vitest@4.0.8 vite@6.4.1', '2025-11-15'));
    const { statuses } = await harness.grade(root, {
      tests: [{ runner: 'vitest', argv: ['vitest', 'run', '--globals'] }],
    });
    expect(statuses).toEqual({ 'a.test.js': 'clean', 'a.test.js > x': 'pass' });
  });

  it('gives no result for a file that was killed', async () => {
    const root = await project(second(`() => process.kill(process.pid, 'SIGKILL')`));
    const { result, statuses } = await harness.grade(root, { tests });
    expect(result.ending).toBe('crashed');
    expect(statuses).toEqual(PASSED);
  });

  // Only Linux lets the grader find a child that has left its process group.
  it.each(process.platform === 'linux' ? [false, true] : [false])(
    'ends a leftover child (detached: %s)',
    async (detached) => {
      const spawn = `require('child_process').spawn('sleep', ['600'], { stdio: 'inherit', detached: ${String(detached)} })`;
      const root = await project(second(`() => require('fs').writeFileSync('pid', String(${spawn}.pid))`));
      const { result } = await harness.grade(root, { tests });
      expect(result.ending).toBe('completed');
      const pid = readFileSync(join(root, 'pid'), 'utf8');
      expect((await execa('ps', ['-o', 'stat=', '-p', pid], { reject: false })).stdout).toMatch(/^(Z.*)?$/);
    },
  );
});

describe('a job', () => {
  it('builds after the patches, and goes on when a step fails', async () => {
    const root = await project({ 'source.js': 'old\n', 'sub/keep': '' });
    const build = [{ run: 'mocha --version && exit 1' }, { run: 'cp ../source.js built.js', cwd: 'sub' }];
    const patches = { 'solution.patch': await patchOf(root, { 'source.js': 'new\n' }) };
    const { result, output } = await harness.grade(root, { build, tests: [shell('grep new sub/built.js')] }, patches);
    expect(output).toBe('11.7.1\nnew');
    expect(result).toMatchObject({ ending: 'completed', buildFailed: true, files: [{ tests: [{ status: 'pass' }] }] });
  });

  it("runs tests with CI set, no colour, no input and the command's variables", async () => {
    const command = { ...shell('echo "$CI $NO_COLOR $TZ [$(cat)]"'), env: { TZ: 'Asia/Tokyo' } };
    expect((await harness.grade(await project({}), { tests: [command] })).output).toBe('true 1 Asia/Tokyo []');
  });

  it('keeps apart the tests of a command that has a label', async () => {
    const commands = [...tests, ...tests.map((command) => ({ ...command, label: 'TZ=UTC' }))];
    const { statuses } = await harness.grade(await project(PASSING), { tests: commands });
    expect(Object.keys(statuses)).toEqual(['test/a.js', 'test/a.js > a > passes', 'test/a.js > [TZ=UTC] > a > passes']);
  });

  it('names files from the root, and leaves out a command that has nothing to run', async () => {
    const root = await project({ 'one/test/a.js': PASSING['test/a.js'], 'two/test/a.js': PASSING['test/a.js'] });
    const commands = ['one', 'two'].map((cwd) => ({ runner: 'mocha' as const, argv: ['mocha'], cwd }));
    const ids = async (only: string[] | null) =>
      Object.keys((await harness.grade(root, { tests: commands, only })).statuses);
    const two = ['two/test/a.js', 'two/test/a.js > a > passes'];
    expect(await ids(null)).toEqual(['one/test/a.js', 'one/test/a.js > a > passes', ...two]);
    expect(await ids(['two'])).toEqual(two);
  });

  it('ignores an earlier result when the runner cannot start', async () => {
    const stale = { ending: 'completed', buildFailed: false, files: [{ id: 'a', status: 'clean', tests: [] }] };
    const job = { tests: [{ runner: 'jest' as const, argv: ['no-such-program'] }] };
    const { result, output } = await harness.grade(await project({}), job, { 'result.json': JSON.stringify(stale) });
    expect(result).toEqual({ ending: 'no-report', buildFailed: false, files: [] });
    expect(output).toContain('cannot start no-such-program');
  });

  it('is crashed when one of its commands reports nothing', async () => {
    const broken = { runner: 'mocha' as const, argv: ['mocha', '--require', './missing'] };
    const { result, statuses } = await harness.grade(await project(PASSING), { tests: [broken, ...tests] });
    expect(result.ending).toBe('crashed');
    expect(statuses).toEqual(PASSED);
  });

  it('refuses an unknown runner', async () => {
    const job = { tests: [{ runner: 'no-such-runner' as never, argv: ['true'] }] };
    await expect(harness.grade(await project({}), job)).rejects.toThrow('Invalid option');
  });

  it('prints its results for a log parser', async () => {
    const root = await project({ ...second('undefined'), 'test/c.js': ')' });
    const { printResults } = await harness.grade(root, { tests });
    const passing = [{ id: 'test/a.js' }, { id: 'test/a.js > a > passes', name: 'renamed' }];
    expect(await printResults(passing)).toMatchObject({ stdout: '[PASSED] test/a.js\n[PASSED] renamed', exitCode: 0 });
    for (const id of ['test/b.js > b > x', 'test/c.js', 'absent']) {
      expect(await printResults([{ id }])).toMatchObject({ stdout: `[FAILED] ${id}`, exitCode: 1 });
    }
  });
});

describe('mocha', () => {
  it("keeps other files' root hooks when narrowed", async () => {
    const root = await project({
      'test/a-setup.js': `before(() => { global.ready = true; });`,
      'test/b.mjs': `import assert from 'assert'; it('is set up', () => assert(global.ready));`,
    });
    const { statuses } = await harness.grade(root, { tests, only: ['test/b.mjs'] });
    expect(statuses).toEqual({ 'test/b.mjs': 'clean', 'test/b.mjs > is set up': 'pass' });
  });

  it('goes on after a root hook fails for one file', async () => {
    const hook = `beforeEach(function () { if (this.currentTest.title === 'x') throw new Error('hook'); });`;
    const root = await project({ ...second('() => {}'), 'test/c.js': PASSING['test/a.js'], 'test/hooks.js': hook });
    const { result, statuses } = await harness.grade(root, { tests });
    expect(result.ending).toBe('completed');
    expect(statuses).toMatchObject({ ...PASSED, 'test/b.js': 'failed', 'test/c.js > a > passes': 'pass' });
  });

  it('does not blame a file whose tests a filter leaves out', async () => {
    const root = await project(second('() => {}'));
    const { statuses } = await harness.grade(root, {
      tests: [{ runner: 'mocha', argv: ['mocha', '--grep', 'passes'] }],
    });
    expect(statuses).toEqual({ ...PASSED, 'test/b.js': 'clean' });
  });
});

it('judges a whole command by its exit status', async () => {
  const { statuses } = await harness.grade(await project({}), { tests: [shell('exit 0'), shell('exit 3')] });
  expect(statuses).toEqual({ '.': 'clean', '. > bash -c exit 0': 'pass', '. > bash -c exit 3': 'fail' });
});

it('reads TAP from any program', async () => {
  const root = await project({
    't/a.sh': 'echo "ok 1 - a"; echo "not ok 2 - b"; echo 1..2; exit 1',
    't/b.sh': 'echo 1..1',
  });
  const { statuses } = await harness.grade(root, { tests: [{ runner: 'tap', argv: ['bash'], targets: ['t/*.sh'] }] });
  expect(statuses).toEqual({ 't/a.sh': 'clean', 't/a.sh > a': 'pass', 't/a.sh > b': 'fail', 't/b.sh': 'failed' });
});
