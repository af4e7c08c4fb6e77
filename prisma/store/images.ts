import type { Database } from './database.ts';

/** The images of accepted tasks, and of candidates that may still become tasks, in every collection. */
export async function imagesInUse(db: Database): Promise<Set<string>> {
  const found = await db.environment.findMany({
    where: { candidate: { outcome: { not: 'rejected' } } },
    select: { image: true },
  });
  return new Set(found.map(({ image }) => image));
}
