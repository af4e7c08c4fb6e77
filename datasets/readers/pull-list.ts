import { z } from 'zod';
import { UsageError } from '../../core/domain/errors.ts';
import { isComment } from '../../core/domain/repositories/repository-table.ts';
import { oneLine, withoutCredentials } from '../../core/util/text.ts';
import { maybeEncoded, PullNumber, RepositoryName } from './fields.ts';

export interface TestCounts {
  failToPass: number;
  passToPass: number;
}

export interface ListedPull {
  repo: string;
  number: number;
  language?: string;
  /** A published answer, in its own dataset's spelling. */
  failToPass?: string[];
  /** How many tests of each kind its dataset lists. */
  published?: Partial<TestCounts>;
}

const MAX_PULLS = 100_000;

const Count = maybeEncoded(z.int('must be a whole number').nonnegative('must not be negative').nullish());

const Row = z.object({
  repo: RepositoryName,
  number: PullNumber,
  language: z.string().trim().toLowerCase().nullish(),
  fail_to_pass: z.array(z.string(), 'must be a list of names').nullish(),
  published_fail_to_pass: Count,
  published_pass_to_pass: Count,
});

/** One pull request a line: `owner/name#12`, its address on GitHub, or a JSON object. Each comes back once. */
export function parsePullList(text: string): ListedPull[] {
  if (/^\s*\[\s*[{"]/.test(text)) throw new UsageError('it is a JSON array. Write each item on a line of its own.');
  const pulls = new Map<string, ListedPull>();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === '' || isComment(line)) continue;
    const row = Row.safeParse(fieldsIn(line.trim(), index + 1));
    if (!row.success) {
      const problems = row.error.issues.map(({ path, message }) => `"${path.join('.')}" ${message}`);
      throw new UsageError(`in line ${index + 1}, ${problems.join(', and ')}.`);
    }
    const { repo, number, language, fail_to_pass: failToPass } = row.data;
    const published = {
      failToPass: row.data.published_fail_to_pass ?? undefined,
      passToPass: row.data.published_pass_to_pass ?? undefined,
    };
    const key = `${repo.toLowerCase()}#${number}`;
    pulls.set(key, {
      repo,
      number,
      ...(language && { language }),
      ...(failToPass && { failToPass }),
      ...((published.failToPass ?? published.passToPass) !== undefined && { published }),
      ...pulls.get(key),
    });
  }
  if (pulls.size === 0) throw new UsageError('it names no pull request. Write one owner/name#N on each line.');
  if (pulls.size > MAX_PULLS) throw new UsageError(`it names over ${MAX_PULLS} pull requests. Split it.`);
  return [...pulls.values()];
}

function fieldsIn(line: string, lineNumber: number): object {
  if (line.startsWith('{')) {
    try {
      const entries = Object.entries(JSON.parse(line) as object);
      return Object.fromEntries(entries.map(([key, value]: [string, unknown]) => [key.toLowerCase(), value]));
    } catch {
      throw new UsageError(`line ${lineNumber} is not a whole JSON object. Write each object on one line.`);
    }
  }
  const [, repo, number] =
    /^(?:[-*•] +)?["']?([^\s"']+?)(?: ?#|\/pull\/|[\s,;]+)(\d+)(?:\/\S*)?["']?[\s,;]*(?:\s# .*)?$/i.exec(line) ?? [];
  if (repo) return { repo, number };
  const shown = oneLine(withoutCredentials(line), 80);
  throw new UsageError(
    `line ${lineNumber} ("${shown}") is not a pull request. Write owner/name#N, or put # before it.`,
  );
}
