import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { lacksNeededFiles } from '../../../clients/git/incomplete.ts';
import { createMirrors } from '../../../clients/git/mirrors.ts';
import { snapshotOf } from '../../../clients/git/snapshot.ts';
import { grep, readTree, sourcesAt } from '../../../clients/git/tree.ts';
import { createGitHub } from '../../../clients/github/client.ts';
import { leaveOutCommand } from '../../../core/image/layers.ts';
import { useFolders } from '../../support/folders.ts';

const { newFolder, newRepository } = useFolders();
const { signal } = new AbortController();

const LARGE = "media/it's $(large).txt";

/** The mirror of a clone that has `count` small files, and lacks a large one. */
async function partialMirror(count: number) {
  const repository = await newRepository();
  const small = Array.from({ length: count }, (_, i) => [`src/${i}.txt`, `small ${i}\n`] as const);
  const commit = await repository.commit('Start', { ...Object.fromEntries(small), [LARGE]: 'large\n'.repeat(1000) });
  await repository.git('config', 'uploadpack.allowFilter', 'true');
  const folder = newFolder();
  await execa('git', ['clone', '--bare', '--filter=blob:limit=1k', `file://${repository.folder}`, folder]);
  const mirrors = createMirrors(newFolder(), createGitHub({ token: undefined, apiUrl: undefined }));
  return { git: (await mirrors.ofFolder(folder)).git, commit };
}

test('a missing file stops only a task that changes it, or that lacks over a tenth of its files', async () => {
  const { git, commit } = await partialMirror(10);
  expect(await lacksNeededFiles(git, [commit], () => ['src/1.txt'])).toBe(false);
  expect(await lacksNeededFiles(git, [commit], () => [LARGE])).toBe(true);
  const few = await partialMirror(9);
  expect(await lacksNeededFiles(few.git, [few.commit], () => ['src/1.txt'])).toBe(true);
});

test('a missing file is neither listed nor searched', async () => {
  const { git, commit } = await partialMirror(1);
  expect(await readTree(git, commit)).toMatchObject({ paths: ['src/0.txt'], missing: [LARGE] });
  expect(await grep(git, commit, 'small', '.txt')).toEqual([{ path: 'src/0.txt', line: 'small 0' }]);
  expect(await sourcesAt(git, commit).filesMatching('large')).toEqual([]);
});

test('git works as usual in a checkout that leaves a missing file out', async () => {
  const { git, commit } = await partialMirror(1);
  const cwd = newFolder();
  for (const { path, content } of await snapshotOf({ git, commit }, [], 'quick', signal)) {
    await mkdir(dirname(join(cwd, '.git', path)), { recursive: true });
    await writeFile(join(cwd, '.git', path), content);
  }
  const bash = async (command: string) => (await execa('bash', ['-c', command], { cwd })).stdout;
  await bash(`${leaveOutCommand([LARGE])} && git reset --quiet --hard ${commit}`);
  expect(await readdir(cwd)).toEqual(['.git', 'src']);
  expect(await bash('git rev-parse HEAD && git status --porcelain')).toBe(commit);
  const edit = 'echo new > src/0.txt && git add --all && git commit --quiet --message Edit';
  expect(await bash(`${edit} && git diff --name-only ${commit}`)).toBe('src/0.txt');
});
