import { expect, test } from 'vitest';
import { nextBatch } from '../../activities/scheduling/batches.ts';
import { requeue } from '../../operations/collections/wake.ts';
import { readBacklog } from '../../prisma/store/backlog.ts';
import { getCollection, saveRetriedSince } from '../../prisma/store/collections.ts';
import { reopenRejections } from '../../prisma/store/reopen.ts';
import { useDatabase } from '../support/services.ts';
import { syntheticCollection } from '../support/synthetic.ts';
import { uniqueName } from '../support/taskmill.ts';

const db = await useDatabase();

test('while only retries run, the scheduler takes no other repository or candidate, until the rest is requeued', async () => {
  // Each repository has pull requests to harvest, and a candidate that is ready for a build.
  const { id } = await syntheticCollection(db, uniqueName('retries'), { repos: 2, each: 53 });
  async function work() {
    const collection = await getCollection(db, id);
    const { needed, waiting } = await readBacklog(db, collection, { take: 100 });
    return { harvests: needed.length, builds: waiting.length };
  }
  const retry = (publicId: string) => reopenRejections(db, id, { id: [publicId] }, false);
  await retry('acme__r0-41');
  expect(await work()).toEqual({ harvests: 2, builds: 3 });

  await saveRetriedSince(db, id, new Date());
  expect(await work()).toEqual({ harvests: 0, builds: 0 });
  await retry('acme__r1-40');
  const { id: retried } = await db.candidate.findFirstOrThrow({ where: { collectionId: id, publicId: 'acme__r1-40' } });
  expect(await nextBatch(db, await getCollection(db, id))).toEqual([retried]);
  await retry('acme__r1-7');
  expect(await work()).toEqual({ harvests: 1, builds: 1 });

  await requeue(db, id);
  expect(await work()).toEqual({ harvests: 2, builds: 8 });
});
