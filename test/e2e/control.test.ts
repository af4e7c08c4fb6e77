import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Files } from '../../cli/demo/repository-writer.ts';
import { closedPort } from '../infra/scratch.ts';
import { useFolders } from '../support/folders.ts';
import { LIBRARY, squash, testOf } from '../support/library.ts';
import { configFile, inTurn, useModels } from '../support/model-endpoint.ts';
import { containersOf, testEngine } from '../support/services.ts';
import { ownSharedQueue } from '../support/shared-queue.ts';
import { endings, funnel, json, list, PATIENTLY, details, succeed, taskmill, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const { model } = await useModels({ able: (heard) => inTurn(heard, { run: 'echo ready' }, { say: 'OK' }) });
const engine = await testEngine();
const SLOW = { 'test/slow.test.js': testOf("test('slow', () => new Promise((go) => setTimeout(go, 2000)));") };

async function repositoryWith(numbers: number[], base: Files = {}): Promise<string> {
  const repository = await newRepository();
  await repository.commit('Start', { ...LIBRARY, ...base });
  for (const number of numbers) await squash(repository, number);
  return `example/lib=${repository.folder}`;
}

test('after Ctrl-C, and then kill -9, resume finishes with no run made twice and no container left', async () => {
  const name = uniqueName('stop');
  const gradersOf = async (pid?: number) =>
    (await engine.docker.listContainers({ filters: { name: [`-${String(pid)}-`] } })).filter(({ Command }) =>
      Command.includes('grader'),
    );

  const first = taskmill(['collect', name, '--repeats', '2', '--repo', await repositoryWith([2], SLOW)]);
  await vi.waitUntil(async () => (await gradersOf(first.pid)).length > 0, PATIENTLY);
  first.kill('SIGINT');
  expect(await first).toMatchObject({ exitCode: 130, stderr: expect.stringContaining(`taskmill resume ${name}`) });
  expect(await containersOf(engine, first.pid)).toEqual([]);
  expect(await json(['status', name])).toMatchObject({ collections: [{ state: 'stopped', pending: 1 }] });

  const second = taskmill(['resume', name]);
  await vi.waitUntil(async () => (await list(name))[0]?.stage !== 'environment', PATIENTLY);
  await vi.waitUntil(async () => (await gradersOf(second.pid)).length > 0, PATIENTLY);
  second.kill('SIGKILL');
  await second;

  await succeed(['resume', name]);
  const { runs, decisions } = await details(name, 'example__lib-2');
  expect(runs.filter(({ guarded }) => !guarded).map(({ state, repeat }) => `${state} ${repeat}`)).toEqual([
    'fix 1',
    'test 1',
    'base 1',
    'test 2',
    'fix 2',
  ]);
  expect(decisions.map(({ outcome }) => outcome)).toEqual(Array(5).fill('passed'));
  expect(await containersOf(engine, second.pid)).toEqual([]);
});

test('a second command joins the one that is running, and goes on alone if that stops', async () => {
  const name = uniqueName('join');
  const repository = await repositoryWith([2, 3, 4]);
  const collect = (number: number) =>
    taskmill(['collect', name, '--repeats', '1', '--pr', `${number}`, '--repo', repository]);
  function untilFollowing({ stderr }: ReturnType<typeof taskmill>) {
    let said = '';
    stderr.on('data', (chunk) => (said += String(chunk)));
    return vi.waitUntil(() => said.includes('Following it'), { timeout: 60_000 });
  }
  const untilBuilding = (pid?: number) =>
    vi.waitUntil(async () => (await containersOf(engine, pid)).length > 0, PATIENTLY);

  const first = collect(2);
  await untilBuilding(first.pid);
  // While it is paused, it cannot finish before the second has started.
  first.kill('SIGSTOP');
  const second = collect(3);
  await untilFollowing(second).finally(() => first.kill('SIGCONT'));
  expect(await Promise.all([first, second])).toMatchObject([{ exitCode: 0 }, { exitCode: 0 }]);
  expect(endings(await list(name))).toEqual({ 2: 'accepted', 3: 'accepted' });

  const third = collect(4);
  await untilBuilding(third.pid);
  third.kill('SIGSTOP');
  const retry = taskmill(['retry', name, '--id', 'example__lib-2']);
  await untilFollowing(retry).finally(() => third.kill('SIGKILL'));
  expect(await retry).toMatchObject({ exitCode: 0 });
  expect(endings(await list(name))).toEqual({ 2: 'accepted', 3: 'accepted', 4: 'accepted' });
});

interface Status {
  collections: { state: string; architecture: string }[];
  workers: string[];
  fleet: { name: string; slots: number }[];
}

test('a detached collection waits for a worker of its architecture, can be cancelled, and stops at its target', async () => {
  await ownSharedQueue();
  const [name, foreign] = [uniqueName('detach'), uniqueName('foreign')];
  const other = engine.architecture === 'amd64' ? 'arm64' : 'amd64';
  const repo = ['--repeats', '1', '--repo', await repositoryWith([2, 3], SLOW)];
  await succeed(['collect', name, '--detach', '--target-tasks', '1', ...repo]);
  await succeed(['collect', foreign, '--detach', '--architecture', other, ...repo]);
  expect((await funnel(name)).screen).toMatchObject({ entered: 1, pending: 1 });

  const port = await closedPort();
  const worker = taskmill(['worker', '--metrics', String(port)]);
  onTestFinished(() => void worker.kill());
  await vi.waitUntil(async () => (await list(name, '--stage', 'test-run')).length > 0, PATIENTLY);
  expect(await json(['cancel', name])).toMatchObject({ cancelled: true });
  await vi.waitUntil(async () => (await containersOf(engine, worker.pid)).length === 0, PATIENTLY);
  expect(await json(['status', name])).toMatchObject({ collections: [{ state: 'stopped' }] });

  await succeed(['resume', name, '--detach']);
  await vi.waitUntil(async () => (await list(name, '--reason', 'target-reached')).length > 0, PATIENTLY);
  expect(endings(await list(name))).toEqual({ 2: 'target-reached', 3: 'accepted' });
  const status = await json<Status>(['status', foreign]);
  expect(status.collections).toMatchObject([{ state: 'waiting-for-worker', architecture: other }]);
  expect(status.workers).toContainEqual(expect.stringContaining(`${String(worker.pid)}@`));
  expect((await funnel(foreign)).environment).toMatchObject({ entered: 2, pending: 2 });
  await succeed(['cancel', foreign]);

  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  expect(metrics).toMatch(/^taskmill_stage_endings_total\{.*outcome="passed".*stage="filter".*\} 1$/m);
  expect(metrics).toMatch(/^taskmill_slots [1-9]/m);
  worker.kill('SIGTERM');
  const { exitCode, stderr } = await worker;
  expect(exitCode).toBe(0);
  expect(stderr.split('\n').map((line) => JSON.parse(line) as object)).toContainEqual(
    expect.objectContaining({ level: 'info', stage: 'filter', id: 'example__lib-3', outcome: 'passed' }),
  );

  const refused = await taskmill(['resume', foreign]);
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining(`is for ${other}`)]);
});

test('failed builds are grouped and shown, and an override for a range of commits rebuilds just those', async () => {
  const repository = await newRepository();
  const manifest = { scripts: { test: 'node --test' }, devDependencies: { ms: 'internal:ms' } };
  await repository.commit('Start', { ...LIBRARY, 'package.json': JSON.stringify(manifest) });
  const baseOfThree = await squash(repository, 2);
  await squash(repository, 3);
  const name = uniqueName('retry');
  await succeed(['collect', name, '--repeats', '1', '--repo', `example/lib=${repository.folder}`]);
  expect(await json(['funnel', name])).toMatchObject({
    buildFailures: [{ cause: 'invalid-manifest', count: 2, repos: [{ repo: 'example/lib', count: 2 }] }],
  });
  const show = (...options: string[]) => succeed(['show', name, 'example__lib-3', ...options]);
  const tried = 'recipe 1 (derived): invalid-manifest';
  expect((await show('--log', 'build')).match(/(?<=^==== ).*/gm)).toEqual([tried]);
  expect(await show('--dockerfile', '--recipe', '1')).toContain(`# ${tried}  <- this one\n`);
  expect(await succeed(['retry', name, '--cause', 'invalid-manifest', '--dry-run'])).toContain('example__lib-2');

  const config = join(newFolder(), 'config.yml');
  await writeFile(
    config,
    `recipes:\n  - repo: example/lib\n    from: '${baseOfThree.slice(0, 10)}'\n    install: []\n`,
  );
  await succeed(['retry', name, '--stage', 'environment', '--config', config]);
  expect(endings(await list(name))).toEqual({ 2: 'build-failed', 3: 'accepted' });
  const { builds, runs } = await details(name, 'example__lib-3');
  expect([builds[0], builds.at(-1)]).toMatchObject([
    { attempt: 1, cause: 'invalid-manifest' },
    { attempt: 2, origin: 'override', cause: null },
  ]);
  expect(runs.filter(({ guarded }) => !guarded)).toHaveLength(3);
});

test('doctor finds every service, and tries each model once', async () => {
  const config = await configFile(newFolder(), { models: { solver: model('able'), judges: model('able') } });
  const { checks } = await json<{ checks: { name: string; ok: boolean }[] }>(['doctor', '--config', config]);
  expect(checks.filter(({ ok }) => ok).map(({ name }) => name)).toEqual([
    'git',
    'PostgreSQL',
    'Temporal',
    'Docker',
    'isolation',
    'registries',
    'GitHub',
    'disk',
    'model able',
  ]);
});
