import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Files } from '../../cli/demo/repository-writer.ts';
import { useFolders } from '../support/folders.ts';
import { LIBRARY, squash, testOf } from '../support/library.ts';
import { testEngine } from '../support/services.ts';
import { endings, funnel, json, list, story, succeed, taskmill, uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const { docker } = await testEngine();
const PATIENTLY = { timeout: 600_000, interval: 300 };

async function repositoryWith(numbers: number[], base: Files = {}): Promise<string> {
  const repository = await newRepository();
  await repository.commit('Start', { ...LIBRARY, ...base });
  for (const number of numbers) await squash(repository, number);
  return `example/lib=${repository.folder}`;
}

test('after Ctrl-C, and then kill -9, resume finishes with no run made twice and no container left', async () => {
  const slow = { 'test/slow.test.js': testOf("test('slow', () => new Promise((go) => setTimeout(go, 3000)));") };
  const name = uniqueName('stop');
  const containersOf = async (pid: number | undefined) =>
    (await docker.listContainers({ all: true })).filter(({ Labels }) =>
      Labels['taskmill.owner']?.endsWith(`/${String(pid)}`),
    );

  const first = taskmill(['collect', name, '--repeats', '2', '--repo', await repositoryWith([2], slow)]);
  await vi.waitUntil(async () => (await containersOf(first.pid)).length > 0, PATIENTLY);
  first.kill('SIGINT');
  expect(await first).toMatchObject({ exitCode: 130, stderr: expect.stringContaining(`taskmill resume ${name}`) });
  expect(await containersOf(first.pid)).toEqual([]);
  expect(await json(['status', name])).toMatchObject({ collections: [{ state: 'stopped', pending: 1 }] });

  const second = taskmill(['resume', name]);
  await vi.waitUntil(async () => (await list(name))[0]?.stage !== 'environment', PATIENTLY);
  await vi.waitUntil(async () => (await containersOf(second.pid)).length > 0, PATIENTLY);
  second.kill('SIGKILL');
  await second;

  await succeed(['resume', name]);
  const { runs, decisions } = await story(name, 'example__lib-2');
  expect(runs.map(({ state, repeat }) => `${state} ${repeat}`)).toEqual([
    'fix 1',
    'base 1',
    'test 1',
    'test 2',
    'fix 2',
  ]);
  expect(decisions.map(({ outcome }) => outcome)).toEqual(Array(5).fill('passed'));
  expect(await containersOf(second.pid)).toEqual([]);
});

test('a detached collection waits for a worker, which takes the newest up to the target', async () => {
  const name = uniqueName('detach');
  await succeed([
    'collect',
    name,
    '--detach',
    '--repeats',
    '1',
    '--target-tasks',
    '1',
    '--repo',
    await repositoryWith([2, 3]),
  ]);
  const status = () => json<{ collections: { state: string }[]; workers: string[] }>(['status', name]);
  expect((await funnel(name)).screen).toMatchObject({ entered: 1, pending: 1 });

  const worker = taskmill(['worker']);
  onTestFinished(() => void worker.kill());
  await vi.waitUntil(async () => (await status()).collections[0]?.state === 'finished', PATIENTLY);
  expect((await status()).workers).toContainEqual(expect.stringContaining(`${String(worker.pid)}@`));
  expect(endings(await list(name))).toEqual({ 2: 'target-reached', 3: 'accepted' });
  worker.kill('SIGTERM');
  expect((await worker).exitCode).toBe(0);

  await succeed(['collect', name, '--target-tasks', '2']);
  expect(endings(await list(name))).toEqual({ 2: 'accepted', 3: 'accepted' });
});

test('failed builds are grouped and shown, and an override for a range of commits rebuilds just those', async () => {
  const repository = await newRepository();
  const manifest = { scripts: { test: 'node --test' }, devDependencies: { ms: '0.0.999' } };
  await repository.commit('Start', { ...LIBRARY, 'package.json': JSON.stringify(manifest) });
  const baseOfThree = await squash(repository, 2);
  await squash(repository, 3);
  const name = uniqueName('retry');
  await succeed(['collect', name, '--repeats', '1', '--repo', `example/lib=${repository.folder}`]);
  await succeed(['resume', name]);
  expect(await json(['funnel', name])).toMatchObject({
    buildFailures: [{ cause: 'package-not-found', count: 2, repos: [{ repo: 'example/lib', count: 2 }] }],
  });
  const show = (...options: string[]) => succeed(['show', name, 'example__lib-3', ...options]);
  const tried = [
    'recipe 1 (derived): package-not-found',
    'recipe 2 (repair merge-date, after package-not-found): package-not-found',
  ];
  expect((await show('--log', 'build')).match(/(?<=^==== ).*/gm)?.slice(0, 2)).toEqual(tried);
  expect(await show('--dockerfile', '--recipe', '2')).toContain(`# ${tried.join('\n# ')}  <- this one\n`);
  expect(await succeed(['retry', name, '--cause', 'package-not-found', '--dry-run'])).toContain('example__lib-2');

  const config = join(newFolder(), 'config.yml');
  await writeFile(
    config,
    `recipes:\n  - repo: example/lib\n    from: '${baseOfThree.slice(0, 10)}'\n    install: []\n`,
  );
  await succeed(['retry', name, '--stage', 'environment', '--config', config]);
  expect(endings(await list(name))).toEqual({ 2: 'build-failed', 3: 'accepted' });
  const { builds, runs } = await story(name, 'example__lib-3');
  expect([builds[0], builds.at(-1)]).toMatchObject([
    { attempt: 1, cause: 'package-not-found' },
    { attempt: 2, origin: 'override', cause: null },
  ]);
  expect(runs).toHaveLength(3);
});

test('a registry that does not answer is a fault, and not a failed build', async () => {
  const needsPackage = {
    'package.json': JSON.stringify({ scripts: { test: 'node --test' }, devDependencies: { ms: '2.1.3' } }),
  };
  const config = join(newFolder(), 'config.json');
  const install = ['echo "npm error code E503" && false'];
  await writeFile(config, JSON.stringify({ recipes: [{ repo: 'example/lib', install }] }));
  const name = uniqueName('fault');
  const { exitCode } = await taskmill([
    'collect',
    name,
    '--config',
    config,
    '--repo',
    await repositoryWith([2], needsPackage),
  ]);
  expect(exitCode).toBe(1);
  expect((await funnel(name)).environment).toMatchObject({ rejected: {}, errored: { 'registry-error': 1 } });
});

test('doctor finds every service', async () => {
  const { checks } = await json<{ checks: { name: string; ok: boolean }[] }>(['doctor']);
  expect(checks.filter(({ ok }) => ok).map(({ name }) => name)).toEqual([
    'git',
    'PostgreSQL',
    'Temporal',
    'Docker',
    'GitHub',
    'disk',
  ]);
});
