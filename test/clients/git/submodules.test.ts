import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createMirrors } from '../../../clients/git/mirrors.ts';
import { findSubmodules } from '../../../clients/git/submodules.ts';
import { useFolders } from '../../support/folders.ts';
import { setUp } from '../github/setup.ts';

const { newFolder, newRepository } = useFolders();
const { signal } = new AbortController();

/** A repository of one commit, with these others as its submodules. */
async function repositoryOf(name: string, isPrivate: boolean, ...submodules: { name: string; commit: string }[]) {
  const repository = await newRepository();
  const declared = submodules.map((each) => `[submodule "${each.name}"]\npath = ${each.name}\nurl = ../${each.name}\n`);
  await repository.commit(name, { '.gitmodules': declared.join('') });
  for (const each of submodules)
    await repository.git('update-index', '--add', '--cacheinfo', `160000,${each.commit},${each.name}`);
  await repository.git('commit', '--allow-empty', '--message', 'Add submodules');
  const commit = await repository.git('rev-parse', 'HEAD');
  return { name, commit, served: { name: `acme/${name}`, folder: repository.folder, isPrivate } };
}

test.each([
  ['public', false, ['open']],
  ['private', true, ['open', 'secret']],
])('a %s repository gets only the submodules that its readers could read', async (_what, isPrivate, expected) => {
  const secret = await repositoryOf('secret', true);
  const open = await repositoryOf('open', false, secret);
  const parent = await repositoryOf('parent', isPrivate, open, secret);
  const { server, github } = await setUp([secret, open, parent].map(({ served }) => served));
  const mirrors = createMirrors(newFolder(), github);
  const sourceOf = (name: string) => ({ folder: null, facts: { cloneUrl: `${server.url}/acme/${name}.git` } });
  const git = await mirrors.having(sourceOf('parent'), { commits: [parent.commit], pulls: [] });

  // Neither a mirror that the user has collected nor their own login may stand in for the token.
  if (!isPrivate) await mirrors.having(sourceOf('secret'), { commits: [secret.commit], pulls: [] });
  const home = newFolder();
  await writeFile(join(home, '.netrc'), `machine 127.0.0.1 login x password ${server.token}\n`);
  vi.stubEnv('HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  server.requests.length = 0;

  const found = await findSubmodules(mirrors, sourceOf('parent'), git, parent.commit, signal);
  expect(found.filter((each) => each.git).map(({ path }) => path)).toEqual(expected);
  const withToken = server.requests
    .filter(({ headers }) => headers.authorization)
    .map(({ url }) => url.pathname.split('/')[2]);
  expect([...new Set(withToken)]).toEqual(isPrivate ? ['secret.git'] : []);
});
