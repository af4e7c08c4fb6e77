import { describe, expect, test } from 'vitest';
import { readFolderPulls } from '../../../activities/kinds/pull-request/folder-pulls.ts';
import type { Span } from '../../../core/domain/changes/change.ts';
import { findSpan } from '../../../activities/kinds/pull-request/base.ts';
import { makePatches } from '../../../activities/stages/harvest/patches.ts';
import type { Files, RepositoryWriter } from '../../../cli/demo/repository-writer.ts';
import { gitIn } from '../../../clients/git/git.ts';
import { createMirrors } from '../../../clients/git/mirrors.ts';
import { createGitHub } from '../../../clients/github/client.ts';
import type { PullRequest } from '../../../core/domain/changes/pull-request.ts';
import { Config } from '../../../core/domain/collections/config.ts';
import { useFolders } from '../../support/folders.ts';
import { feature, LIBRARY } from '../../support/library.ts';

const { newFolder, newRepository } = useFolders();
const mirrors = createMirrors(newFolder(), createGitHub({ token: undefined, apiUrl: undefined }));
const limits = Config.parse({}).harvest;

/** Pull request 5 has three commits, and main has moved since it was opened. */
async function diverged() {
  const repository = await newRepository();
  const forkPoint = await repository.commit('Start', LIBRARY);
  await repository.git('checkout', '-b', 'topic');
  for (const name of ['a', 'b', 'c']) await repository.commit(`Add ${name}\n\nFixes #4`, feature(name));
  const head = await repository.git('rev-parse', 'HEAD');
  await repository.git('update-ref', 'refs/pull/5/head', head);
  await repository.git('checkout', 'main');
  await repository.git('branch', '-D', 'topic');
  return { repository, forkPoint, head, before: await repository.commit('Move on', { 'src/other.js': '1\n' }) };
}

async function harvest({ folder }: RepositoryWriter, changes: Partial<PullRequest> = {}) {
  const listed = await readFolderPulls(mirrors, { name: 'example/lib', folder });
  const pull = await (listed.merges[0] ? listed.describe(listed.merges[0]) : listed.describeUnmerged(5));
  const { git } = await mirrors.ofFolder(folder);
  const span = (await findSpan(git, { ...pull, ...changes }, true)) as Span;
  return { pull, ...span, ...(await makePatches(git, span, limits)) };
}

const ALL_THREE = { fixFiles: ['src/a.js', 'src/b.js', 'src/c.js'] };

describe('the base is the commit just before', () => {
  test('a merge commit', async () => {
    const { repository, head, before } = await diverged();
    await repository.git('merge', '--no-ff', '-m', 'Merge pull request #5 from a/topic\n\nAdd three things', head);
    expect(await harvest(repository)).toMatchObject({
      method: 'merge',
      baseCommit: before,
      pull: { title: 'Add three things' },
      ...ALL_THREE,
    });
  });

  test('a merge made by hand', async () => {
    const { repository, head, before } = await diverged();
    await repository.git('merge', '--no-ff', '-m', "Merge branch 'topic'", head);
    expect(await harvest(repository)).toMatchObject({ method: 'merge', baseCommit: before, ...ALL_THREE });
  });

  test('a squash', async () => {
    const { repository, head, before } = await diverged();
    await repository.git('merge', '--squash', head);
    await repository.commit('Add c (#5)', {});
    expect(await harvest(repository)).toMatchObject({
      method: 'squash',
      baseCommit: before,
      pull: {
        title: 'Add c',
        body: expect.stringContaining('Fixes #4') as string,
        commitMessages: expect.arrayContaining(['Add a\n\nFixes #4']),
      },
      ...ALL_THREE,
    });
  });

  test('the first of three rebased commits, with or without the head at hand', async () => {
    const { repository, forkPoint, head, before } = await diverged();
    await repository.git('cherry-pick', `${forkPoint}..${head}`);
    const expected = { method: 'rebase', baseCommit: before, ...ALL_THREE };
    expect(await harvest(repository)).toMatchObject(expected);
    expect(await harvest(repository, { headCommit: null })).toMatchObject(expected);
  });

  test('commits that were pushed as they are', async () => {
    const { repository, forkPoint, head } = await diverged();
    await repository.git('reset', '--hard', head);
    expect(await harvest(repository, { commitCount: 3 })).toMatchObject({
      method: 'fast-forward',
      baseCommit: forkPoint,
      ...ALL_THREE,
    });
  });

  test("commits that came in with other people's", async () => {
    const { repository, forkPoint, head } = await diverged();
    await repository.git('checkout', '-b', 'bundle', head);
    await repository.commit('Unrelated', feature('d'));
    await repository.git('checkout', 'main');
    await repository.git('merge', '--no-ff', '-m', 'Merge the bundle', 'bundle');
    const mergeCommit = await repository.git('rev-parse', 'HEAD');
    expect(await harvest(repository, { mergeCommit })).toMatchObject({
      method: 'indirect',
      baseCommit: forkPoint,
      ...ALL_THREE,
    });
  });

  test('a merge that resolved a conflict in the same lines', async () => {
    const { repository, head } = await diverged();
    const before = await repository.commit('Get there first', { 'src/a.js': 'module.exports = 0;\n' });
    await repository.git('merge', '--no-ff', '-X', 'theirs', '-m', 'Merge pull request #5 from a/topic', head);
    const found = await harvest(repository);
    expect(found).toMatchObject({ baseCommit: before, ...ALL_THREE });
    expect('fixPatch' in found && found.fixPatch.toString()).toContain("-module.exports = 0;\n+module.exports = 'a';");
  });
});

test('an unmerged pull request is listed only by number, and starts at its merge base', async () => {
  const { repository, forkPoint, head } = await diverged();
  expect((await readFolderPulls(mirrors, { name: 'example/lib', folder: repository.folder })).merges).toEqual([]);
  expect(await harvest(repository)).toMatchObject({
    method: 'unmerged',
    baseCommit: forkPoint,
    resultCommit: head,
    ...ALL_THREE,
  });
});

test('an unmerged pull request for a maintenance branch starts where it left that branch', async () => {
  const repository = await newRepository();
  await repository.commit('Start', LIBRARY);
  await repository.git('checkout', '-b', 'v1');
  const forkPoint = await repository.commit('Mend the old release', feature('old'));
  await repository.git('checkout', '-b', 'topic');
  for (const name of ['a', 'b', 'c']) await repository.commit(`Add ${name}`, feature(name));
  await repository.git('update-ref', 'refs/pull/5/head', 'topic');
  await repository.git('branch', 'half-done', 'topic~1');
  await repository.git('checkout', 'v1');
  await repository.commit('Move on', { 'src/other.js': '1\n' });
  await repository.git('checkout', 'main');
  expect(await harvest(repository)).toMatchObject({ method: 'unmerged', baseCommit: forkPoint, ...ALL_THREE });
});

async function squashed(before: Files, change: Files) {
  const repository = await newRepository();
  await repository.commit('Start', { ...LIBRARY, ...before });
  await repository.commit('Change (#5)', change);
  return repository;
}

test('odd files apply byte for byte, even after a trip through JSON', async () => {
  const latin1 = (text: string) => Buffer.from(text, 'latin1');
  const repository = await squashed(
    {
      'src/crlf.js': 'a\r\nb\r\n',
      'src/latin.js': latin1('// café\n1\n'),
      'src/old name.js': 'moved\n',
      'test/fixtures/x.bin': latin1('\0\x01'),
    },
    {
      'src/crlf.js': 'a\r\nc\r\n',
      'src/latin.js': latin1('// café\n2\n'),
      'src/old name.js': null,
      'src/new "näme".js': 'moved\n',
      'src/no-newline.js': 'end',
      'test/fixtures/x.bin': latin1('\0\xff'),
      'test/empty.js': '',
    },
  );
  const found = await harvest(repository);
  if (!('fixPatch' in found)) throw new Error(found.why);
  expect(found.testFiles).toEqual(['test/empty.js', 'test/fixtures/x.bin']);

  await repository.git('reset', '--hard', found.baseCommit);
  for (const patch of [found.testPatch, found.fixPatch]) {
    const input = JSON.parse(JSON.stringify(patch.toString())) as string;
    await gitIn(repository.folder).text(['apply', '--index', '--whitespace=nowarn'], { input });
  }
  expect(await repository.git('write-tree')).toBe(await repository.git('rev-parse', `${found.resultCommit}^{tree}`));
});

test.each<[Files, string]>([
  [{ 'src/one.js': '2\n' }, 'no-test-changes'],
  [{ 'test/two.js': '2\n', 'README.md': 'More\n', '.github/workflows/ci.yml': 'on: pull_request\n' }, 'no-fix-changes'],
  [{ 'test/two.js': '2\n', 'src/big.js': 'a line\n'.repeat(800_000) }, 'patch-too-large'],
])('change %# is refused', async (change, reason) => {
  expect(await harvest(await squashed({}, change))).toMatchObject({ reason });
});

const GO_SUITE = 'package storetest\n\nimport (\n\t"testing"\n)\n';

test.each<[string, Files, object]>([
  ['is the test patch if nothing else is', { 'store/storetest/suite.go': GO_SUITE }, { fixFiles: ['store/db.go'] }],
  [
    'stays with the fix beside a test',
    { 'store/storetest/suite.go': GO_SUITE, 'store/db_test.go': '' },
    { testFiles: ['store/db_test.go'] },
  ],
  ['is known by what it imports', { 'store/latest/latest.go': 'package latest\n' }, { reason: 'no-test-changes' }],
])("a Go package of other packages' tests %s", async (_name, change, expected) => {
  expect(await harvest(await squashed({}, { 'store/db.go': 'package store\n', ...change }))).toMatchObject(expected);
});

test('a change to shipped code in a folder named test is the fix', async () => {
  const repository = await newRepository();
  const baseCommit = await repository.commit('Start', {
    'pkg/web.py': 'from .test import client\n',
    'pkg/test/client.py': 'bug\n',
  });
  const change = { 'pkg/test/client.py': 'fix\n', 'pkg/test/helper.py': 'new\n', 'tests/test_web.py': 'new\n' };
  const span = { baseCommit, resultCommit: await repository.commit('Mend', change), method: 'squash' } as const;
  expect(await makePatches((await mirrors.ofFolder(repository.folder)).git, span, limits)).toMatchObject({
    fixFiles: ['pkg/test/client.py'],
    testFiles: ['pkg/test/helper.py', 'tests/test_web.py'],
  });
});

test.each([
  ['tests', { fixFiles: ['pkg/web.py'], testFiles: ['pkg/tests/cases.py'] }],
  ['test', { reason: 'no-test-changes' }],
])('a fix whose only other change is to a shipped folder named %s gives %j', async (folder, expected) => {
  const repository = await newRepository();
  const files = (text: string) => ({
    'pkg/web.py': `from .${folder} import cases\n${text}\n`,
    [`pkg/${folder}/cases.py`]: `${text}\n`,
  });
  const baseCommit = await repository.commit('Start', files('old'));
  const span = { baseCommit, resultCommit: await repository.commit('Mend', files('new')), method: 'squash' } as const;
  expect(await makePatches((await mirrors.ofFolder(repository.folder)).git, span, limits)).toMatchObject(expected);
});

test('a published suite stays in the fix where a dataset names other tests', async () => {
  const repository = await newRepository();
  const files = (text: string) => ({
    'pkg/web.py': `from .tests import cases\n${text}\n`,
    'pkg/tests/cases.py': `${text}\n`,
    'tests/test_web.py': `${text}\n`,
  });
  const baseCommit = await repository.commit('Start', files('old'));
  const span = { baseCommit, resultCommit: await repository.commit('Mend', files('new')), method: 'squash' } as const;
  const { git } = await mirrors.ofFolder(repository.folder);
  expect(await makePatches(git, span, limits, ['tests/test_web.py'])).toMatchObject({
    fixFiles: ['pkg/tests/cases.py', 'pkg/web.py'],
    testFiles: ['tests/test_web.py'],
  });
});

describe("a folder's pull request is described", () => {
  const CLOSING =
    'Handle zero\n\nDividing by zero crashes the server.\n\nFixes #4\n\nCo-authored-by: A <a@example.com>';

  async function topic() {
    const repository = await newRepository();
    await repository.commit('Start', LIBRARY);
    await repository.git('checkout', '-b', 'topic');
    await repository.commit('Tidy', feature('a'));
    const head = await repository.commit(CLOSING, feature('b'));
    await repository.git('update-ref', 'refs/pull/5/head', head);
    await repository.git('checkout', 'main');
    return repository;
  }

  test('by the title in the subject of its merge', async () => {
    const repository = await topic();
    await repository.git('merge', '--no-ff', '-m', 'Survive a zero (#5)', 'topic');
    expect((await harvest(repository)).pull).toMatchObject({
      title: 'Survive a zero',
      body: 'Tidy\n\nHandle zero\n\nDividing by zero crashes the server.\n\nFixes #4',
    });
  });

  test("by its squash and the commit that closes the issue, without people's addresses", async () => {
    const repository = await topic();
    await repository.git('merge', '--squash', 'topic');
    await repository.git('commit', '-m', 'Handle zero (#5)\n\nSigned-off-by: B <b@example.com>');
    expect((await harvest(repository)).pull).toMatchObject({
      title: 'Handle zero',
      body: 'Dividing by zero crashes the server.\n\nFixes #4',
    });
  });
});
