// The tasks of other tools' datasets.
import { z } from 'zod';
import type { LinkedIssue } from '../../core/domain/changes/pull-request.ts';
import { candidateId } from '../../core/domain/repositories/repository.ts';
import { statementOf } from '../../core/domain/tasks/statement.ts';
import { unique } from '../../core/util/text.ts';
import { maybeEncoded, OptionalText, parseRow, PullNumber, RepositoryName, Text } from './fields.ts';
import type { RawRow } from './json-rows.ts';

export interface PublishedTask {
  /** As its dataset spells it. */
  id: string;
  repo: string;
  number: number;
  title: string;
  body: string;
  /** Empty if the dataset does not say. */
  createdAt: string;
  baseCommit: string;
  fixPatch: string;
  testPatch: string;
  statement: string;
  issues: LinkedIssue[];
  /** Both are empty in a dataset that has not been validated. */
  failToPass: string[];
  passToPass: string[];
}

const Commit = Text.trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{7,64}$/, 'must be a commit id');
const listOf = <T extends z.ZodType>(item: T) =>
  maybeEncoded(z.array(item, 'must be a list').nullish()).transform((items) => items ?? []);

/** Arrow gives every row the keys of all rows, with nulls, and reads a Parquet map as pairs. */
const TestMap = maybeEncoded(
  z
    .union(
      [z.record(z.string(), z.unknown()).transform(Object.entries), z.array(z.tuple([z.string(), z.unknown()]))],
      'must map names to results',
    )
    .nullish(),
).transform((entries) =>
  (entries ?? []).flatMap(([name, result]: [string, unknown]) => (result === null ? [] : [name])),
);

/**
 * pandas writes a time as milliseconds, and a time with no zone is GitHub's, in UTC. No result depends on it, so one
 * that cannot be read is left empty.
 */
const Time = z
  .union([
    z.date(),
    z.number(),
    z.bigint().transform(Number),
    z.string().transform((text) => text.trim().replace(/^([\d-]+)[ T]([\d:.]+)$/, '$1T$2Z')),
  ])
  .transform((value) => new Date(value))
  .pipe(z.date().max(new Date('9999-01-01')))
  .transform((date) => date.toISOString())
  .catch('');

/** `isWhole`: a row must have all that it takes to run the task, and not just to recognise it. */
function formsOf(isWhole: boolean) {
  const needed = (schema: z.ZodType<string>) => (isWhole ? schema : schema.catch(''));
  const sweBench = z
    .object({
      instance_id: Text.trim().regex(/^.+__.+-[1-9]\d{0,8}$/, 'must be owner__name-N'),
      repo: isWhole ? RepositoryName : RepositoryName.nullish(),
      base_commit: needed(Commit),
      patch: needed(Text),
      test_patch: needed(Text),
      problem_statement: OptionalText,
      created_at: Time,
      issue_numbers: listOf(PullNumber),
      fail_to_pass: listOf(Text),
      pass_to_pass: listOf(Text),
    })
    .transform((row): PublishedTask => {
      const [title = '', ...lines] = row.problem_statement.split('\n');
      const text = { title: title.trim(), body: lines.join('\n') };
      return {
        id: row.instance_id,
        repo: row.repo ?? row.instance_id.replace(/-\d+$/, '').replace('__', '/'),
        number: Number(row.instance_id.split('-').at(-1)),
        ...text,
        createdAt: row.created_at,
        baseCommit: row.base_commit,
        fixPatch: row.patch,
        testPatch: row.test_patch,
        statement: row.problem_statement,
        // The statement cannot be cut into its issues again, so the first has all of it.
        issues: row.issue_numbers.map((number, i) => ({
          number,
          sources: [],
          ...(i === 0 ? text : { title: '', body: '' }),
        })),
        failToPass: row.fail_to_pass,
        passToPass: row.pass_to_pass,
      };
    });

  const Issue = z.union(
    [
      z.object({ number: PullNumber, title: OptionalText, body: OptionalText }),
      PullNumber.transform((number) => ({ number, title: '', body: '' })),
    ],
    'must be an issue',
  );
  const Base = maybeEncoded(z.object({ sha: Commit }, 'must be an object with "sha"'));
  const multiSweBench = z
    .object({
      org: Text.trim(),
      repo: Text.trim(),
      number: PullNumber,
      instance_id: Text.trim().nullish(),
      title: OptionalText,
      body: OptionalText,
      created_at: Time,
      base: isWhole ? Base : Base.catch({ sha: '' }),
      resolved_issues: listOf(Issue),
      fix_patch: needed(Text),
      test_patch: needed(Text),
      f2p_tests: TestMap,
      s2p_tests: TestMap,
      n2p_tests: TestMap,
      p2p_tests: TestMap,
    })
    .refine(({ org, repo }) => RepositoryName.safeParse(`${org}/${repo}`).success, {
      path: ['repo'],
      error: 'must be a name without its owner',
    })
    .transform((row): PublishedTask => {
      const issues = row.resolved_issues.map((issue) => ({ ...issue, sources: [] }));
      return {
        id: row.instance_id ?? candidateId(`${row.org}/${row.repo}`, row.number),
        repo: `${row.org}/${row.repo}`,
        number: row.number,
        title: row.title,
        body: row.body,
        createdAt: row.created_at,
        baseCommit: row.base.sha,
        fixPatch: row.fix_patch,
        testPatch: row.test_patch,
        issues,
        statement: statementOf(issues.length > 0 ? issues : [row]),
        failToPass: unique([...row.f2p_tests, ...row.s2p_tests, ...row.n2p_tests]),
        passToPass: row.p2p_tests,
      };
    });
  return { sweBench, multiSweBench };
}

const WHOLE = formsOf(true);
const PARTIAL = formsOf(false);

export function parsePublishedTask(row: RawRow): PublishedTask {
  return parseRow(row, WHOLE);
}

/** A row needs only its id. What it lacks is empty. */
export function parsePartialTask(row: RawRow): PublishedTask {
  return parseRow(row, PARTIAL);
}
