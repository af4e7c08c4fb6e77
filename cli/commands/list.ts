import { oneLine } from '../../core/util/text.ts';
import { listRows } from '../../operations/candidates.ts';
import type { ListRow } from '../../prisma/store/listing.ts';
import type { Selectors } from '../../prisma/store/selectors.ts';
import { outcomeStyle, paint, print, sanitize, say, table, write } from '../output/terminal.ts';
import { withCollection } from '../session.ts';

export function run(name: string, options: Selectors & { json?: boolean }): Promise<void> {
  return withCollection(name, ({ db }, { id }) => (options.json ? printArray : printTable)(listRows(db, id, options)));
}

/** Written row by row: with their test lists, a collection's rows may not fit in memory. */
async function printArray(rows: AsyncIterable<ListRow>): Promise<void> {
  let separator = '';
  await write('[');
  for await (const row of rows) {
    await write(`${separator}\n${JSON.stringify(row)}`);
    separator = ',';
  }
  await write('\n]\n');
}

export async function printTable(rows: AsyncIterable<ListRow>): Promise<void> {
  const lines: string[][] = [];
  for await (const { id, stage, outcome, reason, cause, detail, failToPass, passToPass, review } of rows) {
    const counts = failToPass.length > 0 ? `${failToPass.length} fail-to-pass, ${passToPass.length} pass-to-pass` : '';
    const why = [reason, cause && `(${cause})`, review && `review: ${review.reason ?? review.outcome}`]
      .filter(Boolean)
      .join(' ');
    lines.push([id, stage, paint(outcomeStyle(outcome), outcome), why, sanitize(oneLine(detail ?? counts, 100))]);
  }
  if (lines.length === 0) say('Nothing matches.');
  else await print(table([['ID', 'STAGE', 'OUTCOME', 'REASON', 'DETAIL'].map((head) => paint('dim', head)), ...lines]));
}
