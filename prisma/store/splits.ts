import { inChunks, type Database } from './database.ts';

export interface Split {
  name: string;
  seed: number;
  size: number;
}

export async function listSplits(db: Database, collectionId: string): Promise<Split[]> {
  const found = await db.split.findMany({
    where: { collectionId },
    include: { _count: { select: { tasks: true } } },
    orderBy: { name: 'asc' },
  });
  return found.map(({ name, seed, _count }) => ({ name, seed, size: _count.tasks }));
}

/** Takes the place of an earlier split of the same name. */
export async function saveSplit(db: Database, collectionId: string, { name, seed }: Split, candidateIds: number[]) {
  await db.$transaction(async (tx) => {
    await tx.split.deleteMany({ where: { collectionId, name } });
    const { id: splitId } = await tx.split.create({ data: { collectionId, name, seed } });
    for (const ids of inChunks(candidateIds)) {
      await tx.candidate.updateMany({ where: { id: { in: ids } }, data: { splitId } });
    }
  });
}
