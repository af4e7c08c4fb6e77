import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { messageOf, UsageError } from '../../core/domain/errors.ts';
import { jsonRows, type RawRow } from '../../datasets/readers/json-rows.ts';
import { parseUserFile, readingUserFile } from './user-file.ts';

/** Node's longest string is 512 MB. */
export const MAX_DATASET_MB = 500;

export function isParquet(path: string): boolean {
  return /\.(?:parquet|pq)$/i.test(path);
}

/** The rows of a JSONL, JSON or Parquet file. One malformed row fails the whole file, and the error names its place and field. */
export function readDataset<T>(path: string, parse: (row: RawRow) => T): Promise<T[]> {
  const parseAll = (rows: RawRow[]) => {
    if (rows.length === 0) throw new UsageError('it has no rows.');
    return rows.map(parse);
  };
  return isParquet(path)
    ? readingUserFile(path, MAX_DATASET_MB, async () => parseAll(await parquetRows(path)))
    : parseUserFile(path, (text) => parseAll(jsonRows(text)), MAX_DATASET_MB);
}

/** Columns that are large, and that nothing reads. */
const UNUSED = /^(?:eval_script|hints_text|install_config|meta|fixed_tests|\w+_result)$/;

async function parquetRows(path: string): Promise<RawRow[]> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file).catch((error: unknown) => {
    throw new UsageError(`it is not a whole Parquet file (${messageOf(error)}). Save or download it again.`);
  });
  const columns = parquetSchema(metadata)
    .children.map(({ element }) => element.name)
    .filter((name) => !UNUSED.test(name));
  const rows = await parquetReadObjects({ file, metadata, columns, compressors });
  return rows.map((fields, index) => ({ place: `row ${index + 1}`, fields }));
}
