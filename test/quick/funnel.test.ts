// The commands, workflows and activities, with real PostgreSQL, Temporal and git, and the fake in place of Docker.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { openSandbox } from '../../clients/sandboxes.ts';
import { Fault } from '../../core/domain/errors.ts';
import { GraderJob } from '../../core/grading/contract.ts';
import { fakeSandbox } from '../support/fake-sandbox.ts';
import { useFolders } from '../support/folders.ts';
import { feature, LIBRARY, squash, testOf } from '../support/library.ts';
import { patchAt, writeRows } from '../support/patches.ts';
import { details, endings, funnel, list, runInProcess, uniqueName } from '../support/taskmill.ts';
import { runBuildStep, runStageCommand } from './task-programs.ts';

vi.mock('../../clients/sandboxes.ts', () => ({ openSandbox: vi.fn(), openImageStore: vi.fn() }));

const { newFolder, newRepository } = useFolders();
const sandbox = fakeSandbox({ otherwise: runStageCommand, buildStep: runBuildStep });
vi.mocked(openSandbox).mockResolvedValue(sandbox);
// The commands' progress lines would drown the test report.
vi.spyOn(process.stderr, 'write').mockReturnValue(true);
afterEach(() => void (process.exitCode = undefined));

const name = uniqueName('quick');
const library = await newRepository();
const base = await library.commit('Start', LIBRARY);
const needing = (program: string) => ({
  'package.json': JSON.stringify({
    name: 'lib',
    scripts: { test: 'node --test' },
    dependencies: { [`needs-${program}`]: '1.0.0' },
  }),
});

const PULLS = { accepted: 2, noFailingTest: 3, tooMuchOutput: 4, repaired: 5, unbuildable: 6 };
const idOf = (number: number) => `example__lib-${number}`;

beforeAll(async () => {
  await squash(library, PULLS.accepted);
  await squash(library, PULLS.noFailingTest, {
    'src/one.js': 'module.exports = 2 - 1;\n',
    'test/any.test.js': testOf("test('passes anyway', () => {});"),
  });
  await squash(library, PULLS.tooMuchOutput, {
    'src/loud.js': 'module.exports = 0;\n',
    'test/loud.test.js': testOf(
      "test('is loud', () => { if (!require('fs').existsSync('src/loud.js')) console.log(`${'x'.repeat(2 ** 16)}\\n`.repeat(20)); });",
    ),
  });
  await library.commit('Need a program', { ...needing('pkg-config'), 'test/loud.test.js': null });
  await squash(library, PULLS.repaired);
  // The fake's apt installs `pkg-config`, as the log suggests, but that does not provide this name.
  await library.commit('Need a program that no package has', needing('PkgConfig'));
  await squash(library, PULLS.unbuildable);

  const config = join(newFolder(), 'config.json');
  await writeFile(config, JSON.stringify({ tests: { repeats: 1, maxOutputMb: 1 } }));
  await runInProcess(['collect', name, '--config', config, '--repo', `example/lib=${library.folder}`]);
});

test('each container stage rejects one pull request, and the rest are accepted', async () => {
  expect(endings(await list(name))).toEqual({
    [PULLS.accepted]: 'accepted',
    [PULLS.noFailingTest]: 'no-fail-to-pass',
    [PULLS.tooMuchOutput]: 'output-limit',
    [PULLS.repaired]: 'accepted',
    [PULLS.unbuildable]: 'build-failed',
  });
  expect(await funnel(name)).toMatchObject({
    environment: { entered: 5, rejected: { 'build-failed': 1 } },
    'test-run': { entered: 4, rejected: { 'output-limit': 1 } },
    filter: { entered: 3, rejected: { 'no-fail-to-pass': 1 }, passed: 2 },
  });
});

test('a recipe that misses a program is repaired from its log', async () => {
  const { builds } = await details(name, idOf(PULLS.repaired));
  expect(builds).toMatchObject([
    { origin: 'derived', cause: 'missing-system-package' },
    { origin: 'repair install pkg-config, after missing-system-package', cause: null },
  ]);
});

test('an evaluation resolves a right patch, and not a wrong one', async () => {
  const id = idOf(PULLS.accepted);
  const rows = [];
  for (const source of [feature('f2')['src/f2.js']!, "module.exports = 'other';\n"]) {
    const patch = await patchAt(library, base, { 'src/f2.js': source });
    rows.push({ instance_id: id, model_name_or_path: 'scripted', model_patch: patch });
  }
  const predictions = await writeRows(newFolder(), rows);
  const report = await runInProcess(['evaluate', name, '--predictions', predictions, '--json']);
  const { tasks } = JSON.parse(report) as { tasks: { id: string }[] };
  expect(tasks.find((task) => task.id === id)).toMatchObject({
    attempts: [{ outcome: 'resolved' }, { outcome: 'unresolved' }],
  });
});

test('a fault leaves a candidate errored, and resume finishes it without making any run twice', async () => {
  const faulty = uniqueName('quick');
  const run = vi.fn(sandbox.run);
  // The fault is final, as the retries of an ordinary one take half a minute.
  const fault = new Fault('docker-error', 'the sandbox went away', { isFinal: true });
  run.mockImplementation((job, signal) => {
    const isBaseState = job.files?.some(({ path }) => path.endsWith('job.json')) && !job.files.some(isPatch);
    return isBaseState ? Promise.reject(fault) : sandbox.run(job, signal);
  });
  vi.mocked(openSandbox).mockResolvedValueOnce({ ...sandbox, run });
  const options = ['--repeats', '1', '--pr', String(PULLS.accepted), '--repo', `example/lib=${library.folder}`];
  await runInProcess(['collect', faulty, ...options]);
  expect(process.exitCode).toBe(1);
  expect(await list(faulty)).toMatchObject([{ stage: 'test-run', outcome: 'errored', reason: 'docker-error' }]);

  run.mockClear().mockImplementation(sandbox.run);
  vi.mocked(openSandbox).mockResolvedValueOnce({ ...sandbox, run });
  await runInProcess(['resume', faulty]);
  expect(endings(await list(faulty))).toEqual({ [PULLS.accepted]: 'accepted' });
  // The fix state was run for the environment, and the test state before the fault. That leaves the base state, and the guards' two controls.
  expect(run.mock.calls.map(([job]) => job.files?.filter(isPatch).length)).toEqual([0, 2, 1]);
});

test('a suite over its budget is started once, and not timed, while no recipe passes the touched tests', async () => {
  const slow = await newRepository();
  const waiting = testOf("test('waits', () => new Promise(() => setInterval(() => {}, 1000)));");
  await slow.commit('Start', { ...LIBRARY, 'test/slow.test.js': waiting });
  await squash(slow, 2, { ...feature('f2'), 'src/f2.js': "module.exports = 'wrong';\n" });
  const config = join(newFolder(), 'config.json');
  await writeFile(config, JSON.stringify({ tests: { repeats: 1, suiteBudgetSeconds: 2 } }));
  const run = vi.fn(sandbox.run);
  vi.mocked(openSandbox).mockResolvedValueOnce({ ...sandbox, run });
  const collection = uniqueName('quick');
  await runInProcess(['collect', collection, '--config', config, '--repo', `example/slow=${slow.folder}`]);

  const { builds } = await details(collection, 'example__slow-2');
  expect(builds.length).toBeGreaterThan(1);
  expect(new Set(builds.map(({ cause }) => cause))).toEqual(new Set(['no-passing-tests']));
  const jobs = run.mock.calls
    .flatMap(([{ files = [] }]) => files.filter(({ path }) => path.endsWith('job.json')))
    .map(({ content }) => GraderJob.parse(JSON.parse(String(content))));
  expect(jobs.filter(({ tests, only }) => tests.length > 0 && only === null)).toHaveLength(1);
  expect(jobs.filter(({ measure }) => measure)).toEqual([]);
});

function isPatch({ path }: { path: string }): boolean {
  return path.endsWith('.patch');
}
