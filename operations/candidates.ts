import type { Collection } from '../core/domain/collections/collection.ts';
import { UsageError } from '../core/domain/errors.ts';
import { asCandidateId } from '../core/domain/repositories/repository.ts';
import { isAfter } from '../core/domain/stages.ts';
import { findCandidate, type Candidate } from '../prisma/store/candidates.ts';
import type { Database } from '../prisma/store/database.ts';
import { listCandidates, listRepositories, type ListRow } from '../prisma/store/listing.ts';
import type { Selectors } from '../prisma/store/selectors.ts';

export function noSuchCandidate({ name }: Collection, id: string): UsageError {
  return new UsageError(`${name} has no candidate "${id}". "taskmill list ${name}" gives their ids.`);
}

/** A candidate that has an image, whether or not it was accepted. */
export async function requireBuiltCandidate(db: Database, collection: Collection, id: string): Promise<Candidate> {
  const candidate = await findCandidate(db, collection.id, asCandidateId(id));
  if (!candidate) throw noSuchCandidate(collection, id);
  if (isAfter(candidate.stage, 'environment')) return candidate;
  throw new UsageError(`${candidate.publicId} has no image: it is ${candidate.outcome} at ${candidate.stage}.`);
}

export async function requireAccepted(db: Database, collection: Collection, id: string): Promise<Candidate> {
  const candidate = await findCandidate(db, collection.id, asCandidateId(id));
  if (candidate?.outcome !== 'accepted') throw new Error(`${collection.name} has no accepted task "${id}".`);
  return candidate;
}

/** Repositories are listed only where the selectors ask about them, or about what went wrong. */
export async function* listRows(db: Database, collectionId: string, selectors: Selectors): AsyncGenerator<ListRow> {
  const { stage, reason, outcome } = selectors;
  if (stage ?? reason) yield* await listRepositories(db, collectionId, selectors);
  else if (outcome?.includes('errored'))
    yield* await listRepositories(db, collectionId, { ...selectors, outcome: ['errored'] });
  yield* listCandidates(db, collectionId, selectors);
}
