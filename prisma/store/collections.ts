import { CollectionSettings, type Collection } from '../../core/domain/collections/collection.ts';
import { UsageError } from '../../core/domain/errors.ts';
import { SOURCES } from '../../core/domain/origins.ts';
import type { RepositorySpec } from '../../core/domain/repositories/repository.ts';
import { abridged, without } from '../../core/util/text.ts';
import { Prisma, type Collection as CollectionRow } from '../generated/client.ts';
import { reopenAudits } from './audit-queue.ts';
import type { Database, Transaction } from './database.ts';
import { reopenCandidates } from './reopen.ts';

function toCollection({ id, name, architecture, settings, retriedSince }: CollectionRow): Collection {
  return {
    id,
    name,
    architecture,
    settings: CollectionSettings.parse(settings),
    ...(retriedSince && { retriedSince }),
  };
}

export async function findCollection(db: Database, name: string): Promise<Collection | undefined> {
  const row = await db.collection.findUnique({ where: { name } });
  return row ? toCollection(row) : undefined;
}

export async function getCollection(db: Database, id: string): Promise<Collection> {
  return toCollection(await db.collection.findUniqueOrThrow({ where: { id } }));
}

export async function listCollections(db: Database): Promise<Collection[]> {
  return (await db.collection.findMany({ orderBy: { createdAt: 'asc' } })).map(toCollection);
}

export async function requireCollection(db: Database, name: string): Promise<Collection> {
  const collection = await findCollection(db, name);
  if (collection) return collection;
  const names = (await listCollections(db)).map((each) => each.name);
  const hint = names.length > 0 ? `There are: ${abridged(names, 10)}.` : 'Start one with "taskmill collect".';
  throw new UsageError(`There is no collection "${name}". ${hint}`);
}

export async function saveSettings(db: Database, { id, settings }: Collection): Promise<void> {
  await db.collection.update({ where: { id }, data: { settings } });
}

/** With null, the collection's workflow does all that is pending again. */
export async function saveRetriedSince(db: Database, id: string, retriedSince: Date | null): Promise<void> {
  await db.collection.update({ where: { id }, data: { retriedSince } });
}

export async function checkNameIsFree(db: Transaction, name: string, advice: string): Promise<void> {
  if (await db.collection.count({ where: { name } }))
    throw new UsageError(`There is already a collection "${name}". ${advice}`);
}

export async function renameCollection(db: Database, { id }: Collection, name: string): Promise<void> {
  await checkNameIsFree(db, name, 'Choose another name.');
  await db.collection.update({ where: { id }, data: { name } });
}

/** All else that is stored of it goes by cascade. */
export async function removeCollection(db: Database, id: string): Promise<void> {
  await db.$executeRaw`
    WITH checks AS (
      DELETE FROM "ImageCheck" WHERE "candidateId" IN (SELECT "id" FROM "Candidate" WHERE "collectionId" = ${id}::uuid))
    DELETE FROM "Collection" WHERE "id" = ${id}::uuid`;
  // These hold the logs and patches, whose room is not free until this.
  await db.$executeRaw`VACUUM "Build", "Run", "Change", "Prediction"`;
}

export async function saveArchitecture(db: Database, id: string, architecture: string): Promise<void> {
  await db.collection.update({ where: { id }, data: { architecture } });
}

export async function recordWait(db: Database, id: string, waitingUntil: Date): Promise<void> {
  await db.collection.update({ where: { id }, data: { waitingUntil } });
}

export interface CollectRequest {
  name: string;
  settings: CollectionSettings;
  /** Without `pulls`, all of a repository's pull requests are wanted. */
  repositories: (RepositorySpec & { pulls?: number[] })[];
}

/** Creates or extends a collection, and marks its searches, its listings and what errored as due again. */
export function openCollection(db: Database, request: CollectRequest): Promise<Collection> {
  const { name, settings } = request;
  return db.$transaction(async (tx) => {
    const before = await tx.collection.findUnique({ where: { name } });
    const { id } = await tx.collection.upsert({ where: { name }, create: { name, settings }, update: { settings } });

    await tx.search.createMany({
      data: settings.languages.map((language) => ({ collectionId: id, language })),
      skipDuplicates: true,
    });
    await tx.search.updateMany({
      where: { collectionId: id },
      data: { cursor: Prisma.DbNull, done: false, error: null },
    });
    const unharvested = { stage: 'harvest', outcome: { in: ['pending', 'errored'] } };
    await tx.repository.updateMany({
      where: {
        collectionId: id,
        outcome: 'accepted',
        cursor: { equals: Prisma.DbNull },
        candidates: { none: unharvested },
      },
      data: { harvestedAt: new Date() },
    });
    await tx.repository.updateMany({
      where: { collectionId: id, OR: [{ outcome: { in: ['accepted', 'errored'] } }, { reason: 'partial-clone' }] },
      data: { outcome: 'pending', reason: null, detail: null, attempt: { increment: 1 } },
    });

    await tx.$executeRaw`
      UPDATE "Repository" SET "cursor" = "cursor" || '{"isStale": true}' WHERE "collectionId" = ${id}::uuid
        AND "cursor" IS NOT NULL`;

    await tx.candidate.updateMany({
      where: { collectionId: id, outcome: 'errored' },
      data: { outcome: 'pending', reason: null, detail: null },
    });

    await reopenAudits(tx, { candidate: { collectionId: id }, outcome: 'errored' });

    const { mergedSince, mergedUntil, sources } = before ? toCollection(before).settings : settings;
    const added = without(settings.sources, sources);
    await reopenCandidates(tx, {
      collectionId: id,
      origin: { in: added.map((source) => SOURCES[source]) },
      reason: { in: ['no-linked-issue', 'source-not-chosen'] },
    });
    // Commits are listed beside the pull requests of their time.
    if (mergedSince !== settings.mergedSince || mergedUntil !== settings.mergedUntil || added.includes('commits')) {
      await tx.repository.updateMany({
        where: { collectionId: id },
        data: { listedThrough: null, cursor: Prisma.DbNull },
      });
    }
    for (const { pulls, ...spec } of request.repositories) await addNamedRepository(tx, id, spec, pulls);
    return { id, name, settings, architecture: before?.architecture ?? null };
  });
}

async function addNamedRepository(
  tx: Transaction,
  collectionId: string,
  spec: RepositorySpec,
  named: number[] | undefined,
) {
  const pulls = named ?? [];
  const key = spec.name.toLowerCase();
  const known = await tx.repository.findFirst({
    where: { collectionId, OR: [{ key }, { name: { in: [spec.name], mode: 'insensitive' } }] },
    orderBy: { admitted: 'desc' },
  });
  if (!known) {
    await tx.repository.create({
      data: { collectionId, key, ...spec, allPulls: !named, namedPulls: pulls },
    });
    return;
  }
  await tx.repository.update({
    where: { id: known.id },
    data: {
      folder: spec.folder ?? known.folder,
      foundBy: known.admitted ? known.foundBy : null,
      allPulls: !named || (known.allPulls && known.outcome !== 'rejected'),
      namedPulls: [...new Set([...known.namedPulls, ...pulls])],
      outcome: 'pending',
      reason: null,
      detail: null,
      attempt: { increment: 1 },
    },
  });
  // Naming a pull request waives rules that may have turned it away before.
  const newlyNamed = { repositoryId: known.id, number: { in: pulls }, named: false };
  await reopenCandidates(tx, { ...newlyNamed, stage: 'harvest' });
  await tx.candidate.updateMany({ where: newlyNamed, data: { named: true } });
}

export async function usesGitHub(db: Database, { id, settings }: Collection): Promise<boolean> {
  return (
    settings.languages.length > 0 || (await db.repository.count({ where: { collectionId: id, folder: null } })) > 0
  );
}

/** Starts another collection that asks for the same, and has none of the results. */
export async function copyRequest(db: Database, { id, settings }: Collection, name: string): Promise<void> {
  const named = await db.repository.findMany({ where: { collectionId: id, foundBy: null }, orderBy: { id: 'asc' } });
  const repositories = named.map((row) => ({
    name: row.name,
    folder: row.folder,
    pulls: row.allPulls ? undefined : row.namedPulls,
  }));
  const copy = await openCollection(db, { name, settings, repositories });
  await db.$executeRaw`
    INSERT INTO "Exclusion" SELECT ${copy.id}::uuid, "key", "source" FROM "Exclusion" WHERE "collectionId" = ${id}::uuid`;
}
