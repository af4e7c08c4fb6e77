import { UsageError } from '../errors.ts';
import { parseRepositoryName } from './repository-names.ts';
import { isComment, type ListRow, rowError, tableRows } from './repository-table.ts';

const BULLET = /^(?:[-*+•–]|\d+[.)])\s+(?:\[[ xX]\]\s+)?/;
const WRAPPERS = [/^\[[^\]]*\]\((\S+)\)$/, /^["'`“‘<](.+)["'`”’>]$/];
const FOLDER = /^(?:\.{0,2}\/|~)/;

/**
 * The entries of a `--repos-file`: a repository a line, or a table with a `Name` column.
 * Folders and `owner/name=FOLDER` come back as written, and everything else as `owner/name`.
 */
export function parseRepositoryList(text: string): string[] {
  if (text.includes('\0')) throw new UsageError('The repository list is not UTF-8 text; save it as "CSV UTF-8".');
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n|\r|\n/);
  const entries = new Map<string, ListRow>();
  for (const row of tableRows(lines) ?? plainRows(lines)) {
    const { key, entry } = readEntry(row);
    const earlier = entries.get(key);
    if (!earlier) entries.set(key, { line: row.line, value: entry });
    else if (earlier.value.toLowerCase() !== entry.toLowerCase()) {
      throw rowError(row, `names the repository of line ${String(earlier.line)} with another source; keep one of them`);
    }
  }
  if (entries.size === 0) throw new UsageError('The repository list is empty; write one owner/name on each line.');
  return [...entries.values()].map((row) => row.value);
}

function plainRows(lines: string[]): ListRow[] {
  return lines.flatMap((text, index) => {
    if (isComment(text) || /^[\s,;=-]*$/.test(text)) return [];
    const [beforeComment = ''] = text.trim().split(/\s#/);
    const bare = beforeComment.replace(BULLET, '').replace(/(?<![\s,;])[\s,;]+$/, '');
    return [{ line: index + 1, value: WRAPPERS.reduce((value, wrapper) => value.replace(wrapper, '$1'), bare) }];
  });
}

function readEntry(row: ListRow): { key: string; entry: string } {
  const { value } = row;
  // Two folders may differ by case alone; two repositories may not.
  if (FOLDER.test(value)) return { key: value, entry: value };
  const alias = parseRepositoryName(/^([\w-]+\/[\w.-]+)=./.exec(value)?.[1] ?? '');
  if (alias) return { key: alias.toLowerCase(), entry: value };
  if (/[\s,;]/.test(value)) {
    throw rowError(
      row,
      'is not one repository; write one on each line, add a header with a Name column, or put # before a comment',
    );
  }
  const name = parseRepositoryName(value);
  if (!name) throw rowError(row, 'is not a repository; write owner/name, a GitHub URL, or a folder such as ./name');
  return { key: name.toLowerCase(), entry: name };
}
