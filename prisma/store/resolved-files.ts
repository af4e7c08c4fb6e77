import { sha256 } from '../../core/util/hash.ts';
import { getBlob, saveBlobs } from './attempts.ts';
import type { Database } from './database.ts';

interface File {
  path: string;
  content: Buffer;
}

/** Of two hosts that build a layer at once, the first counts. */
export async function saveResolvedFiles(db: Database, layer: string, files: readonly File[]): Promise<void> {
  await saveBlobs(
    db,
    files.map(({ content }) => content),
  );
  const data = files.map(({ path, content }) => ({ layer, path, sha256: sha256(content) }));
  await db.resolvedFile.createMany({ data, skipDuplicates: true });
}

export async function hasResolvedFiles(db: Database, layer: string): Promise<boolean> {
  return (await db.resolvedFile.count({ where: { layer } })) > 0;
}

export async function getResolvedFiles(db: Database, layer: string): Promise<File[]> {
  const rows = await db.resolvedFile.findMany({ where: { layer }, orderBy: { path: 'asc' } });
  return Promise.all(rows.map(async (row) => ({ path: row.path, content: await getBlob(db, row.sha256) })));
}
