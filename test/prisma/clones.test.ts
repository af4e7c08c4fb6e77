import { utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listClones } from '../../clients/git/clones.ts';
import { createMirrors } from '../../clients/git/mirrors.ts';
import { createGitHub } from '../../clients/github/client.ts';
import { blankPull } from '../../core/domain/changes/pull-request.ts';
import { CollectionSettings } from '../../core/domain/collections/collection.ts';
import { openCollection } from '../../prisma/store/collections.ts';
import { addCandidates, getRepository } from '../../prisma/store/repositories.ts';
import { keepWithinBudget } from '../../workers/evict.ts';
import { useFolders } from '../support/folders.ts';
import { startGitHub } from '../support/github/server.ts';
import { settings, useDatabase } from '../support/services.ts';
import { uniqueName } from '../support/taskmill.ts';

const { newFolder, newRepository } = useFolders();
const db = await useDatabase();

test("the disk budget spares a GitHub clone until its candidates are rejected, and a folder's copy always", async () => {
  const library = await newRepository();
  const commits = [await library.commit('Start', { a: 'a' })];
  const github = await startGitHub({ repositories: [{ name: 'a/hosted', folder: library.folder }] });
  onTestFinished(() => github.close());
  const { id: collectionId } = await openCollection(db, {
    name: uniqueName('clones'),
    settings: CollectionSettings.parse({}),
    repositories: [
      { name: 'a/hosted', folder: null },
      { name: 'a/folder', folder: library.folder },
    ],
  });
  const home = newFolder();
  const mirrors = createMirrors(home, createGitHub({ token: github.token, apiUrl: github.url }));
  await db.repository.updateMany({ where: { collectionId }, data: { admitted: true, outcome: 'accepted' } });
  for (const { id } of await db.repository.findMany({ where: { collectionId } })) {
    const repository = await getRepository(db, id);
    await addCandidates(db, repository, [blankPull(1)]);
    await mirrors.having({ ...repository, facts: { cloneUrl: `${github.url}/a/hosted.git` } }, { commits, pulls: [] });
  }
  for (const { id } of await listClones(home)) await utimes(join(id, 'taskmill-bytes'), 0, 0);
  const services = { db, sandbox: undefined, settings: { ...settings, home, diskBudgetBytes: 1 } };
  const evict = async () => (await keepWithinBudget(services, new AbortController().signal)).evicted;

  expect(await evict()).toEqual([]);
  await db.candidate.updateMany({ where: { collectionId }, data: { outcome: 'rejected', reason: 'no-base' } });
  expect(await evict()).toHaveLength(1);
  expect(await listClones(home)).toMatchObject([{ usedAt: Infinity }]);
});
