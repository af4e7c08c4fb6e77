import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { parseExclusionList } from '../../core/domain/collections/exclusion-list.ts';
import { exclusionKeysOf, type Exclusion } from '../../core/domain/collections/exclusions.ts';
import { UsageError } from '../../core/domain/errors.ts';
import type { Kind } from '../../core/domain/kinds.ts';
import { jsonRows } from '../../datasets/readers/json-rows.ts';
import { parsePartialTask, type PublishedTask } from '../../datasets/readers/published.ts';
import { exclusionsOf } from '../../operations/collections/collect.ts';
import { findCollection } from '../../prisma/store/collections.ts';
import type { Database } from '../../prisma/store/database.ts';
import { isParquet, MAX_DATASET_MB, readDataset } from './dataset-file.ts';
import { parseUserFile } from './user-file.ts';

/** What `--exclude` names for the collection `own`: datasets, lists of tasks or repositories, and other collections. */
export async function readExclusions(
  db: Database,
  own: string,
  sources: readonly string[],
  kind: Kind,
): Promise<Exclusion[]> {
  const lists: Exclusion[][] = [];
  for (const source of sources) {
    const collection = await findCollection(db, source);
    if (collection && existsSync(source) && !existsSync(`${source}/`)) {
      throw new UsageError(`"${source}" is both a collection and a file. For the file, write ./${source}.`);
    }
    if (source === own) throw new UsageError(`${own} cannot exclude itself. Name another collection, or a file.`);
    if (!collection && !existsSync(source))
      throw new UsageError(`--exclude: there is no file or collection "${source}".`);
    lists.push(collection ? await exclusionsOf(db, collection, kind) : await ofFile(source, kind));
  }
  return lists.flat();
}

async function ofFile(path: string, kind: Kind): Promise<Exclusion[]> {
  const source = basename(path);
  const ofTask = (task: PublishedTask) =>
    exclusionKeysOf(task, kind).map((key) => ({ key, source: `${task.id} in ${source}` }));
  if (isParquet(path)) return (await readDataset(path, parsePartialTask)).flatMap(ofTask);
  const parse = (text: string) =>
    /^\s*\[?\s*\{/.test(text)
      ? jsonRows(text).map(parsePartialTask).flatMap(ofTask)
      : parseExclusionList(text).map((key) => ({ key, source }));
  const exclusions = await parseUserFile(path, parse, MAX_DATASET_MB);
  if (exclusions.length === 0) throw new UsageError(`${path}: it has no rows.`);
  return exclusions;
}
