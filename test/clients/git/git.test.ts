import { existsSync } from 'node:fs';
import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makePatches } from '../../../activities/stages/harvest/patches.ts';
import { readFolderRefs } from '../../../clients/git/folder.ts';
import { gitIn, NO_USER_CONFIG } from '../../../clients/git/git.ts';
import { lastChanged } from '../../../clients/git/last-changed.ts';
import { snapshotOf } from '../../../clients/git/snapshot.ts';
import { grep } from '../../../clients/git/tree.ts';
import { Config } from '../../../core/domain/collections/config.ts';
import { Fault } from '../../../core/domain/errors.ts';
import { installedPartOf } from '../../../ecosystems/javascript/install-files.ts';
import { useFolders } from '../../support/folders.ts';

const { newFolder, newRepository } = useFolders();

test('a git that is killed is a fault, and not an empty answer', async () => {
  const { folder } = await newRepository();
  await execa('git', ['config', 'alias.die', '!kill -9 $PPID'], { cwd: folder });
  await expect(gitIn(folder).text(['die'])).rejects.toThrow('git die: it was killed');
});

test('a few objects that stand for a billion files are too large a patch', async () => {
  const repository = await newRepository();
  const baseCommit = await repository.commit('Start', { a: '' });
  const git = gitIn(repository.folder, NO_USER_CONFIG);
  let entry = `100644 blob ${await git.text(['rev-parse', 'HEAD:a'])}`;
  let tree = '';
  for (let depth = 0; depth < 9; depth++) {
    tree = await git.text(['mktree'], { input: Array.from({ length: 10 }, (_, i) => `${entry}\tname${i}\n`).join('') });
    entry = `040000 tree ${tree}`;
  }
  const span = {
    baseCommit,
    resultCommit: await repository.git('commit-tree', '-m', 'Bomb', tree),
    method: 'squash' as const,
  };
  expect(await makePatches(git, span, Config.parse({}).harvest)).toMatchObject({ reason: 'patch-too-large' });
});

test('a partial clone does not run the program that it names to fetch a missing object', async () => {
  const { folder } = await newRepository();
  const canary = join(newFolder(), 'canary');
  const remote = `[remote "evil"]\npromisor = true\nurl = ${folder}\nuploadpack = "touch ${canary};"\n`;
  await appendFile(
    join(folder, '.git/config'),
    `[core]\nrepositoryformatversion = 1\n[extensions]\npartialClone = evil\n${remote}`,
  );
  await writeFile(join(folder, '.git/refs/heads/missing'), `${'b'.repeat(40)}\n`);
  expect((await readFolderRefs(folder)).defaultBranch).toBe('missing');
  await expect(gitIn(folder).text(['log', 'missing'])).rejects.toThrow(Fault);
  expect(existsSync(canary)).toBe(false);
});

test('a snapshot is the same when the temporary folder is on another disk than the clone', async () => {
  const repository = await newRepository();
  const main = { git: gitIn(repository.folder, NO_USER_CONFIG), commit: await repository.commit('Start', { a: 'a' }) };
  const snapshot = () => snapshotOf(main, [], 'stable', new AbortController().signal);
  const expected = await snapshot();
  expect(expected.filter(({ path }) => path.endsWith('.pack'))).toHaveLength(1);

  // Linux always has this one, in memory.
  if (process.platform === 'linux') vi.stubEnv('TMPDIR', '/dev/shm');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await snapshot()).toEqual(expected);
});

test('a release moves the date of the dependencies only once a year, and a new dependency always', async () => {
  const repository = await newRepository();
  const git = gitIn(repository.folder, NO_USER_CONFIG);
  async function dateAfter(day: string, manifest: object): Promise<string> {
    await writeFile(join(repository.folder, 'package.json'), JSON.stringify(manifest));
    await repository.git('add', '--all');
    const env = { GIT_COMMITTER_DATE: `${day}T12:00:00Z`, ...NO_USER_CONFIG };
    await execa('git', ['-c', 'user.name=A', '-c', 'user.email=a@localhost', 'commit', '-m', day], {
      cwd: repository.folder,
      env,
    });
    return (await lastChanged(git, 'HEAD', ['package.json'], installedPartOf)).slice(0, 10);
  }
  const one = { dependencies: { a: '1' } };
  const two = { dependencies: { a: '2' } };
  expect(await dateAfter('2020-02-01', { version: '1', ...one })).toBe('2020-02-01');
  expect(await dateAfter('2020-05-01', { version: '2', ...one })).toBe('2020-02-01');
  expect(await dateAfter('2020-06-01', { version: '2', ...two })).toBe('2020-06-01');
  expect(await dateAfter('2020-07-01', { version: '2', ...one })).toBe('2020-07-01');
  expect(await dateAfter('2021-01-05', { version: '3', ...one })).toBe('2021-01-05');
  expect(await dateAfter('2021-09-01', { version: '4', ...one })).toBe('2021-01-05');
});

test('a search gives each line with its file, and nothing where there is no match', async () => {
  const repository = await newRepository();
  const commit = await repository.commit('Start', { 'a: b/c.go': 'x1\ny\nx2\n', 'd.go': 'x3', 'e.txt': 'x4' });
  const git = gitIn(repository.folder, NO_USER_CONFIG);
  const found = await grep(git, commit, '^x', '.go');
  expect(found.map(({ path, line }) => `${path}=${line}`)).toEqual(['a: b/c.go=x1', 'a: b/c.go=x2', 'd.go=x3']);
  expect(await grep(git, commit, '^z', '.go')).toEqual([]);
});

test("a work tree's default branch is not the one that is being worked on", async () => {
  const repository = await newRepository();
  await repository.commit('Start', { a: '' });
  await repository.git('checkout', '-b', 'topic');
  expect((await readFolderRefs(repository.folder)).defaultBranch).toBe('main');

  const bare = newFolder();
  await execa('git', ['clone', '--bare', repository.folder, bare]);
  expect((await readFolderRefs(bare)).defaultBranch).toBe('topic');
});
