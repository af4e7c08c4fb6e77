import { CsvError, parse } from 'csv-parse/sync';
import { withoutCredentials } from '../../util/text.ts';
import { UsageError } from '../errors.ts';
import { parseRepositoryName } from './repository-names.ts';

export interface ListRow {
  /** Counted from 1. */
  line: number;
  value: string;
}

interface Header {
  index: number;
  delimiter: string;
  titles: string[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const NAME_COLUMN = /^(?:name|fullname|namewithowner|repo(?:sitory)?(?:name)?)$/;
const URL_COLUMN = /^(?:html|github|repo|repository|clone)?url$/;
const OWNER_COLUMN = /^(?:owner|org|organi[sz]ation)$/;
const MAX_SHOWN = 80;

/** The repository cell of each row, or undefined if the lines have no header. */
export function tableRows(lines: string[]): ListRow[] | undefined {
  const header = findHeader(lines);
  if (!header) return undefined;
  for (const [index, value] of lines.slice(0, header.index).entries()) {
    if (!isComment(value) && value.split(header.delimiter).some((cell) => parseRepositoryName(cell))) {
      throw rowError({ line: index + 1, value }, 'is above the header; move it below, or put # before it');
    }
  }

  const rows: ListRow[] = [];
  let line = header.index + 1;
  for (const cells of readRecords(lines.slice(header.index).join('\n'), header.delimiter, header.index)) {
    const text = cells.join(header.delimiter);
    const isHeader = cells.map(titleOf).join() === header.titles.join();
    const isBlank = cells.every((cell) => /^[-:]*$/.test(cell.trim()));
    rejectSwallowedRows({ line, value: text }, header);
    if (!isHeader && !isBlank && !isComment(text)) rows.push(repositoryCell(cells, header, line));
    line += text.split('\n').length;
  }
  return rows;
}

/** A Markdown fence counts as one. A `#` in a column of ranks, or in a spreadsheet's error value, starts none. */
export function isComment(line: string): boolean {
  return /^\s*(?:#(?!(?:\d*|#+) *[,;\t|]|N\/A\b|[A-Z/0]+[!?])|\/\/(?:\s|$)|```\w*\s*$)/.test(line);
}

export function rowError({ line, value }: ListRow, problem: string): UsageError {
  const safe = withoutCredentials(value);
  const shown = JSON.stringify(safe.length > MAX_SHOWN ? `${safe.slice(0, MAX_SHOWN)}…` : safe);
  return new UsageError(`Line ${String(line)} of the repository list: ${shown} ${problem}.`);
}

function findHeader(lines: string[]): Header | undefined {
  for (const [index, line] of lines.entries()) {
    if (isComment(line)) continue;
    for (const delimiter of DELIMITERS) {
      const cells = line.split(delimiter);
      if (cells.some((cell) => cell.includes('://') || parseRepositoryName(cell.replaceAll('"', '')))) continue;
      const titles = cells.map(titleOf);
      if (titles.some((title) => NAME_COLUMN.test(title) || URL_COLUMN.test(title)))
        return { index, delimiter, titles };
    }
  }
  return undefined;
}

function titleOf(cell: string): string {
  return cell.toLowerCase().replace(/[ \u00A0"'_*:-]/g, '');
}

function readRecords(text: string, delimiter: string, linesBefore: number): string[][] {
  let line = linesBefore + 1;
  try {
    return parse(text, {
      delimiter,
      ltrim: true,
      relax_column_count: true,
      relax_quotes: true,
      on_record: (cells, { lines }) => {
        line = linesBefore + lines + 1;
        return cells;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw unclosedQuote({ line, value: text.split('\n')[line - linesBefore - 1] ?? '' });
  }
}

/** A quote left open runs on to the next quote, and would silently take the rows in between with it. */
function rejectSwallowedRows(row: ListRow, { delimiter, titles }: Header): void {
  const [first = '', ...continued] = row.value.split('\n');
  const isRow = (cells: string[]) => cells.length >= titles.length && cells.some((cell) => parseRepositoryName(cell));
  if (continued.some((text) => isRow(text.split(delimiter)))) throw unclosedQuote({ ...row, value: first });
}

function unclosedQuote(row: ListRow): UsageError {
  return rowError(row, 'has a quote that is not closed; close or remove it');
}

function repositoryCell(cells: string[], { titles, delimiter }: Header, line: number): ListRow {
  const under = (column: RegExp) =>
    cells
      .filter((_cell, index) => column.test(titles[index] ?? ''))
      .map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'))
      .filter(Boolean);
  const [owner] = under(OWNER_COLUMN);
  const names = under(NAME_COLUMN).map((name) => (owner && !name.includes('/') ? `${owner}/${name}` : name));
  const urls = under(URL_COLUMN);

  // Beside a name, an address elsewhere than GitHub is most likely the project's home page.
  const claims = [...names, ...urls.filter((url) => url.includes('github.com/'))].flatMap(
    (cell) => parseRepositoryName(cell) ?? [],
  );
  const [first, ...others] = claims;
  const rival = others.find((name) => name.toLowerCase() !== first?.toLowerCase());
  if (first && rival) throw rowError({ line, value: first }, `and "${rival}" are in the same row; keep one of them`);

  const value = names.find((name) => name.includes('/')) ?? urls[0] ?? names[0];
  if (value === undefined) {
    throw rowError({ line, value: cells.join(delimiter) }, 'has no name; fill in owner/name, or remove the row');
  }
  return { line, value };
}
