import { createWriteStream } from 'node:fs';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileWriter, ParquetWriter } from 'hyparquet-writer';
import type { z } from 'zod';
import { parquetSchema, parquetValue } from './parquet-schema.ts';

type Rows = AsyncIterable<object>;

/** Rows hold whole patches and the grader, so few are kept in memory. */
const ROWS_A_GROUP = 50;

/** Python's `splitlines`, with which SWE-bench reads these, also breaks lines at three characters that JSON allows. */
function jsonOf(row: object): string {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(row).replace(/[\u0085\u2028\u2029]/g, escape);
}

export async function* jsonLines(rows: Rows): AsyncGenerator<string> {
  for await (const row of rows) yield `${jsonOf(row)}\n`;
}

async function* jsonArray(rows: Rows): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for await (const row of rows) {
    yield `${separator}\n${jsonOf(row)}`;
    separator = ',';
  }
  yield '\n]\n';
}

async function writeParquet(path: string, schema: z.ZodObject, rows: Rows): Promise<void> {
  const parquet = new ParquetWriter({ writer: fileWriter(path), schema: parquetSchema(schema), statistics: false });
  const group: Record<string, unknown>[] = [];
  async function flush(): Promise<void> {
    const columnData = Object.keys(schema.shape).map((name) => ({ name, data: group.map((row) => row[name]) }));
    await parquet.write({ columnData });
    group.length = 0;
  }
  for await (const row of rows) {
    if (group.push(parquetValue(schema, row) as Record<string, unknown>) === ROWS_A_GROUP) await flush();
  }
  await flush();
  await parquet.finish();
}

/** Writes the rows to `path`, in the form that the ending of `name` asks for. */
export function writeRows(path: string, name: string, schema: z.ZodObject, rows: Rows): Promise<void> {
  const ending = extname(name).toLowerCase();
  if (ending === '.parquet') return writeParquet(path, schema, rows);
  return pipeline((ending === '.json' ? jsonArray : jsonLines)(rows), createWriteStream(path));
}
