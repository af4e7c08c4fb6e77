import { z } from 'zod';
import { isComposed } from '../../core/domain/tasks/composed/statement.ts';
import { fullStatement } from '../../core/domain/tasks/interface/section.ts';
import type { Task } from '../../core/domain/tasks/task.ts';
import { statusesOf, type RunResult, type TestStatus } from '../../core/grading/contract.ts';
import { isStatementAltered } from '../../core/models/labels.ts';
import { rowExporter } from '../output/row-dataset.ts';
import { descriptionOf, ownFields, OwnFields } from './shared/own-fields.ts';

type Statuses = Map<string, TestStatus>;

const Tests = z.record(z.string(), z.object({ run: z.string(), test: z.string(), fix: z.string() }));
const Result = z.object({
  passed_count: z.int(),
  failed_count: z.int(),
  skipped_count: z.int(),
  passed_tests: z.array(z.string()),
  failed_tests: z.array(z.string()),
  skipped_tests: z.array(z.string()),
});

const Row = z.object({
  org: z.string(),
  repo: z.string(),
  number: z.int(),
  state: z.string(),
  title: z.string(),
  body: z.string(),
  base: z.object({ label: z.string(), ref: z.string(), sha: z.string() }),
  resolved_issues: z.array(z.object({ number: z.int(), title: z.string(), body: z.string() })),
  fix_patch: z.string(),
  test_patch: z.string(),
  tag: z.string(),
  number_interval: z.string(),
  lang: z.string(),
  fixed_tests: Tests,
  p2p_tests: Tests,
  f2p_tests: Tests,
  s2p_tests: Tests,
  n2p_tests: Tests,
  run_result: Result,
  test_patch_result: Result,
  fix_patch_result: Result,
  instance_id: z.string(),
  problem_statement: z.string(),
  image: z.string(),
  ...OwnFields.shape,
});

/** The final record of Multi-SWE-bench, followed by fields of our own that its loader ignores. */
export const multiSweBench = rowExporter({ kinds: ['pull-request', 'synthetic'], schema: Row, row });

function row(task: Task): z.infer<typeof Row> {
  const { pull, change, tests, results } = task;
  const [org = '', repo = ''] = task.repo.split('/');
  const fixed = [...tests.failToPass, ...tests.skipToPass, ...tests.noneToPass].sort();
  const run = exportedStatuses(results.base, task);
  const test = exportedStatuses(results.test, task);
  const fix = exportedStatuses(results.fix, task);
  const nameOf = (status: TestStatus | undefined) => status?.toUpperCase() ?? 'NONE';
  const table = (ids: string[]) =>
    Object.fromEntries(
      ids.map((id) => [id, { run: nameOf(run.get(id)), test: nameOf(test.get(id)), fix: nameOf(fix.get(id)) }]),
    );
  // Its loader sorts tests by their statuses alone, and these lists must agree with it.
  const listed = [...fixed, ...tests.passToPass].sort();
  const thatWere = (status: TestStatus | undefined) => table(listed.filter((id) => test.get(id) === status));
  const statement = fullStatement(task);

  return {
    org,
    repo,
    // Its harness tells tasks apart by number, and two merges may have the same pull request number.
    number: Number(task.id.split('-').at(-1)),
    state: 'closed',
    ...titleAndBody(descriptionOf(task)),
    base: { label: `${org}:${pull.baseBranch}`, ref: pull.baseBranch, sha: change.baseCommit },
    resolved_issues: issuesOf(task, statement),
    fix_patch: change.fixPatch.toString(),
    test_patch: change.testPatch.toString(),
    tag: '',
    number_interval: '',
    lang: task.language,
    fixed_tests: table(listed.filter((id) => test.get(id) !== 'pass')),
    p2p_tests: thatWere('pass'),
    f2p_tests: thatWere('fail'),
    s2p_tests: thatWere('skip'),
    n2p_tests: thatWere(undefined),
    run_result: resultOf(run),
    test_patch_result: resultOf(test),
    fix_patch_result: resultOf(fix),
    instance_id: task.id,
    problem_statement: statement,
    image: task.image,
    ...ownFields(task),
  };
}

/** Its harness makes the statement from these, so they must hide what ours hides, and add what it adds. */
function issuesOf({ change, pull, modelLabels }: Task, statement: string) {
  const isAltered =
    statement !== (change.originalStatement ?? change.uneditedStatement ?? change.statement) ||
    isStatementAltered(modelLabels);
  if (!isAltered && !isComposed(change))
    return change.issues.map(({ number, title, body }) => ({ number, title, body }));
  return [{ number: change.issues[0]?.number ?? pull.number, ...titleAndBody(statement) }];
}

function titleAndBody(text: string) {
  const [title = '', ...body] = text.split('\n');
  return { title, body: body.join('\n') };
}

/** Leaves out flaky tests, for which its harness would call the task invalid, and whole files that are not fail-to-pass. */
function exportedStatuses(result: RunResult, { tests }: Task): Statuses {
  const statuses = statusesOf(result);
  for (const id of tests.flaky) statuses.delete(id);
  for (const { id } of result.files) if (!tests.failToPass.includes(id)) statuses.delete(id);
  return statuses;
}

function resultOf(statuses: Statuses) {
  const having = (wanted: TestStatus) => [...statuses.keys()].filter((id) => statuses.get(id) === wanted).sort();
  const passed = having('pass');
  const failed = having('fail');
  const skipped = having('skip');
  return {
    passed_count: passed.length,
    failed_count: failed.length,
    skipped_count: skipped.length,
    passed_tests: passed,
    failed_tests: failed,
    skipped_tests: skipped,
  };
}
