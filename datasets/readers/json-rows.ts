import { z } from 'zod';
import { UsageError } from '../../core/domain/errors.ts';
import { oneLine } from '../../core/util/text.ts';

/** A row as the file has it, with where to find it there. */
export interface RawRow {
  place: string;
  fields: unknown;
}

const Fields = z.record(z.string(), z.unknown());
const PandasSplit = z.object({ columns: z.array(z.string()), data: z.array(z.array(z.unknown())) });
const PandasTable = z.object({ schema: Fields, data: z.array(z.unknown()) });
const ID_FIELD = /^\s*(?:instance_id|org)\s*$/i;
const STRING_OR_NAN = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN/g;

/** The rows of JSON lines, of an array, of an object keyed by id, or of any of pandas's orientations with names. */
export function jsonRows(text: string): RawRow[] {
  const whole = parsed(text);
  if ('value' in whole) return rowsOfDocument(whole.value);
  if (/^\s*(?:\[|\{[ \t]*\n)/.test(text)) {
    const position = /position (\d+)/.exec(whole.problem)?.[1];
    const line = text.slice(0, Number(position ?? text.trimEnd().length)).split('\n').length;
    throw new UsageError(
      `it is not whole JSON${position || whole.problem.includes('end') ? `, at line ${line}` : ''} (${whole.problem}).`,
    );
  }
  return text.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const row = parsed(line);
    if ('value' in row) return [{ place: `line ${index + 1}`, fields: row.value }];
    const advice = line.trim().startsWith('{') ? 'Write each row on one line' : 'Save it as JSONL, JSON or Parquet';
    throw new UsageError(`line ${index + 1} is not a JSON object (${row.problem}). ${advice}.`);
  });
}

function parsed(text: string): { value: unknown } | { problem: string } {
  // Python writes a missing value as NaN, which JSON does not have.
  const json = /:\s*NaN\s*[,}]/.test(text)
    ? text.replace(STRING_OR_NAN, (found) => (found === 'NaN' ? 'null' : found))
    : text;
  try {
    return { value: JSON.parse(json) };
  } catch (error) {
    return { problem: oneLine((error as SyntaxError).message, 120) };
  }
}

function rowsOfDocument(document: unknown): RawRow[] {
  const items = (rows: unknown[]) => rows.map((fields, index) => ({ place: `item ${index + 1}`, fields }));
  if (Array.isArray(document)) return items(document);
  const split = PandasSplit.safeParse(document).data;
  if (split) return items(split.data.map((row) => Object.fromEntries(split.columns.map((name, i) => [name, row[i]]))));
  const table = PandasTable.safeParse(document).data;
  if (table) return items(table.data);

  const entries = Object.entries(Fields.safeParse(document).data ?? {});
  const ids = entries.find(([name]) => ID_FIELD.test(name))?.[1];
  const column = Fields.safeParse(ids).data;
  if (column) {
    const rowAt = (index: string) =>
      entries.map(([name, values]) => [name, (values as Record<string, unknown> | null)?.[index]] as const);
    return items(Object.keys(column).map((index) => Object.fromEntries(rowAt(index))));
  }
  const keyed = z.record(z.string(), Fields).safeParse(document).data;
  if (!keyed) return [{ place: 'line 1', fields: document }];
  // A key that is a number is pandas's index, and not an id.
  return Object.entries(keyed).map(([key, row]) => ({
    place: `entry "${oneLine(key, 80)}"`,
    fields: /^\d+$/.test(key) ? row : { instance_id: key, ...row },
  }));
}
