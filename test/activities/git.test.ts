import { existsSync } from 'node:fs';
import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readFolderRefs } from '../../activities/git/folder.ts';
import { gitIn, NO_USER_CONFIG } from '../../activities/git/git.ts';
import { snapshotOf } from '../../activities/git/snapshot.ts';
import { makePatches } from '../../activities/harvest/patches.ts';
import { Config } from '../../core/config.ts';
import { Fault } from '../../core/errors.ts';
import { useFolders } from '../support/folders.ts';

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
  let [entry, tree] = [`100644 blob ${await git.text(['rev-parse', 'HEAD:a'])}`, ''];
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
  const [{ folder }, canary] = [await newRepository(), join(newFolder(), 'canary')];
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
