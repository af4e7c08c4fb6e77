import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it, onTestFinished } from 'vitest';
import { NAME, setUp } from './setup.ts';

it("gives the facts under today's name, in one query", async () => {
  const files = [
    '.travis.yml',
    '.github/workflows/ci.yml',
    '.github/workflows/README.md',
    '.circleci/config.yml',
    'Jenkinsfile/notes',
  ];
  const { server, github } = await setUp([
    { name: NAME, formerNames: ['old/name'], id: 42, lastCommitAt: '2024-05-06T07:08:09Z', files },
  ]);
  expect(await github.lookUpRepository('Old/Name')).toEqual({
    facts: {
      name: NAME,
      githubId: 42,
      cloneUrl: `${server.url}/${NAME}.git`,
      defaultBranch: 'main',
      language: 'typescript',
      stars: 1000,
      archived: false,
      fork: false,
      createdAt: '2015-01-01T00:00:00Z',
      lastCommitAt: '2024-05-06T07:08:09Z',
      license: 'MIT',
      ciFiles: ['.circleci/config.yml', '.github/workflows/ci.yml', '.travis.yml'],
    },
  });
  expect(server.requests).toHaveLength(1);
});

it.each([
  [{ name: 'acme/other' }, { missing: 'not-found' }],
  [{ empty: true }, { missing: 'empty' }],
  [{ disabled: true }, { missing: 'blocked' }],
  [{ blocked: true }, { missing: 'blocked' }],
  [
    { language: null, license: null, files: [], archived: true, fork: true },
    { facts: { language: null, license: null, ciFiles: [], archived: true, fork: true } },
  ],
])('looks up %j', async (data, expected) => {
  const { github } = await setUp([{ name: NAME, ...data }]);
  expect(await github.lookUpRepository(NAME)).toMatchObject(expected);
});

it('reads a git folder, and fetches it only with gitConfig', async () => {
  const root = await mkdtemp(join(tmpdir(), 'github-test-'));
  onTestFinished(() => rm(root, { recursive: true }));
  const env = {
    GIT_TERMINAL_PROMPT: '0',
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_COMMITTER_DATE: '2024-03-04T05:06:07Z',
    no_proxy: '*',
  };
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const git = async (...args: string[]) => (await execa('git', [...identity, ...args], { cwd: root, env })).stdout;
  await git('init', '-b', 'trunk');
  await writeFile(join(root, '.travis.yml'), 'language: node_js\n');
  await git('add', '.');
  await git('commit', '-m', 'Start');
  await git('update-ref', 'refs/pull/1/head', 'HEAD');
  const tip = await git('rev-parse', 'HEAD');
  const headCommit = await git('commit-tree', 'HEAD^{tree}', '-p', 'HEAD', '-m', 'On a deleted branch');
  const pulls = [
    { number: 2, headCommit },
    { number: 3, headCommit: 'f'.repeat(40) },
  ];
  const { server, github } = await setUp([{ isPrivate: true, name: NAME, folder: root, pulls }]);

  const cloneUrl = `${server.url}/${NAME}.git`;
  expect(await github.lookUpRepository(NAME)).toMatchObject({
    facts: { cloneUrl, defaultBranch: 'trunk', lastCommitAt: '2024-03-04T05:06:07Z', ciFiles: ['.travis.yml'] },
  });
  await expect(git('ls-remote', cloneUrl)).rejects.toThrow('could not read Username');
  const config = Object.entries(github.gitConfig(cloneUrl)).flatMap(([key, value]) => ['-c', `${key}=${value}`]);
  await git(...config, 'clone', '--mirror', cloneUrl, 'copy');
  expect((await git('-C', 'copy', 'show-ref')).split('\n')).toEqual([
    `${tip} refs/heads/trunk`,
    `${tip} refs/pull/1/head`,
    `${headCommit} refs/pull/2/head`,
  ]);
  expect(await git('show-ref')).not.toContain('refs/pull/2');
}, 30_000);

it('follows the id when another repository has taken the old name', async () => {
  const { github } = await setUp([
    { name: NAME, id: 7 },
    { name: 'acme/renamed', id: 3 },
  ]);
  expect(await github.lookUpRepository(NAME, 3)).toMatchObject({ facts: { name: 'acme/renamed', githubId: 3 } });
  expect(await github.lookUpRepository(NAME, 4)).toEqual({ missing: 'not-found' });
});

it("takes an organisation's IP allow list for a block, under either status", async () => {
  const { server, github } = await setUp([{ name: NAME, hasIpAllowList: true }, { name: 'acme/open' }]);
  expect(await github.lookUpRepository(NAME)).toEqual({ missing: 'blocked' });
  server.failNext({ status: 403, body: { message: 'the `acme` organization has an IP allow list enabled' } });
  expect(await github.lookUpRepository('acme/open')).toEqual({ missing: 'blocked' });
});

it('fetches the repositories that come next in the same query, and asks again for one that is not as it was found', async () => {
  const names = ['acme/a', 'acme/b', 'acme/gone', 'acme/taken'];
  const { server, github } = await setUp([
    { name: 'acme/a', id: 1 },
    { name: 'acme/b', id: 2, files: ['.travis.yml'] },
    { name: 'acme/taken', id: 9 },
    { name: 'acme/moved', id: 4 },
  ]);
  const lookUp = (i: number) => github.lookUpRepository(names[i]!, i + 1, names.slice(i + 1));
  expect(await Promise.all([lookUp(0), lookUp(1)])).toMatchObject([
    { facts: { name: 'acme/a' } },
    { facts: { name: 'acme/b', ciFiles: ['.travis.yml'] } },
  ]);
  expect(server.requests).toHaveLength(1);
  expect([await lookUp(2), await lookUp(3)]).toMatchObject([
    { missing: 'not-found' },
    { facts: { name: 'acme/moved' } },
  ]);
});

it('lets no blocked repository fail those that were fetched with it', async () => {
  const { github } = await setUp([{ name: 'acme/a' }, { name: 'acme/b', blocked: true }]);
  expect(await github.lookUpRepository('acme/a', undefined, ['acme/b'])).toHaveProperty('facts');
  expect(await github.lookUpRepository('acme/b')).toEqual({ missing: 'blocked' });
});
