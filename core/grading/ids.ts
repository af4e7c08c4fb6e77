import type { FileResult } from './contract.ts';
import { type ReportedFile, worseStatus } from './report.ts';

const MAX_TITLE_LENGTH = 1000;

// Ids pass through line-based logs, Python's str.strip() and Postgres jsonb. SWE-bench's logs use `>>>>>` as a marker.
const UNSAFE = /[\p{Cc}\p{Cs}\u2028\u2029]|^\s|\s$|(?<=>{4})>/gu;

function escape(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function plainId(path: string, titles: string[]): string {
  return [path, ...titles.map((title) => title.slice(0, MAX_TITLE_LENGTH) || '(untitled)')].map(escape).join(' > ');
}

/** Reports of one file, from several commands or projects, become one. Sorted, as runners vary their order. */
function mergeFiles(files: ReportedFile[]): ReportedFile[] {
  const byId = new Map<string, ReportedFile>();
  for (const file of files) {
    const id = plainId(file.path, []);
    const earlier = byId.get(id);
    byId.set(id, {
      ...file,
      status: worseStatus(file.status, earlier?.status ?? 'clean'),
      tests: [...(earlier?.tests ?? []), ...file.tests],
    });
  }
  return [...byId.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Names each test `file > suite > title`. Repeats get ` #2`, ` #3` and so on, in declaration order. */
export function assignIds(reported: ReportedFile[]): FileResult[] {
  const files = mergeFiles(reported);
  const plainIds = new Set(
    files.flatMap(({ path, tests }) => [plainId(path, []), ...tests.map(({ titles }) => plainId(path, titles))]),
  );
  const lastOrdinals = new Map(files.map(({ path }) => [plainId(path, []), 1]));

  function uniqueId(id: string): string {
    let ordinal = (lastOrdinals.get(id) ?? 0) + 1;
    // A title may itself end in ` #2`.
    while (ordinal > 1 && plainIds.has(`${id} #${ordinal}`)) ordinal++;
    lastOrdinals.set(id, ordinal);
    return ordinal === 1 ? id : `${id} #${ordinal}`;
  }

  return files.map(({ path, status, sources, tests }) => ({
    id: plainId(path, []),
    status,
    ...(sources && { sources }),
    tests: tests.flatMap((test) => {
      const id = uniqueId(plainId(path, test.titles));
      return test.status === null ? [] : [{ id, status: test.status }];
    }),
  }));
}
