import {
  keysOf,
  relatedKeysOf,
  repositoryKey,
  whyExcluded,
  type Exclusion,
  type Identity,
} from '../../core/domain/collections/exclusions.ts';
import { storable } from '../../core/util/text.ts';
import { getCandidate, getChange } from './candidates.ts';
import { inChunks, type Database } from './database.ts';
import { reopenRejections } from './reopen.ts';
import { takeBack } from './take-back.ts';

/** The sentence that says why a collection keeps this out, if it does. */
export async function findExclusion(db: Database, collectionId: string, subject: Identity | { repo: string }) {
  const own = [repositoryKey(subject.repo), ...('number' in subject ? keysOf(subject) : [])];
  const keys = [...own, ...('number' in subject ? relatedKeysOf(subject) : [])];
  const found = await db.exclusion.findMany({ where: { collectionId, key: { in: keys } } });
  const [plainest] = found.sort((a, b) => keys.indexOf(a.key) - keys.indexOf(b.key));
  return plainest && whyExcluded(plainest, { isRelated: !own.includes(plainest.key) });
}

/** The tasks of a collection, and the harvested candidates that may yet become tasks. */
export async function* liveIdentities(db: Database, collectionId: string) {
  const candidates = await db.candidate.findMany({
    where: { collectionId, stage: { not: 'harvest' }, outcome: { not: 'rejected' } },
    select: { id: true, publicId: true, number: true, repository: { select: { name: true } } },
    orderBy: { id: 'asc' },
  });
  for (const { id, publicId, number, repository } of candidates) {
    const { pull } = await getCandidate(db, id);
    yield { candidateId: id, publicId, repo: repository.name, number, pull, ...(await getChange(db, id)) };
  }
}

/** Stores exclusions, and takes back what has passed harvest and matches one. Returns how many candidates that was. */
export async function addExclusions(db: Database, collectionId: string, exclusions: Exclusion[]): Promise<number> {
  for (const chunk of inChunks(exclusions)) {
    await db.exclusion.createMany({
      data: storable(chunk).map((each) => ({ collectionId, ...each })),
      skipDuplicates: true,
    });
  }
  let takenBack = 0;
  for await (const identity of liveIdentities(db, collectionId)) {
    const why = await findExclusion(db, collectionId, identity);
    if (!why) continue;
    await db.$transaction((tx) => takeBack(tx, identity.candidateId, 'excluded', why));
    takenBack++;
  }
  return takenBack;
}

/** Forgets a collection's exclusions, and reopens what they kept out. */
export async function forgetExclusions(db: Database, collectionId: string): Promise<void> {
  await db.exclusion.deleteMany({ where: { collectionId } });
  await reopenRejections(db, collectionId, { reason: ['excluded'] }, false);
}
