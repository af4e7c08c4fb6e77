import type { RunResult, TestStatus } from '../grading.ts';
import type { Task } from '../task.ts';
import { statusesOf } from '../verdict.ts';

type Statuses = Map<string, TestStatus>;

/** The final record of Multi-SWE-bench, followed by a few fields of our own that its loader ignores. */
export function multiSweBenchRow(task: Task): object {
  const { pull, change, tests, results } = task;
  const [org, repo] = task.repo.split('/');
  const fixed = [...tests.failToPass, ...tests.skipToPass, ...tests.noneToPass].sort();
  const [run, test, fix] = [results.base, results.test, results.fix].map((result) => exported(result, task)) as [
    Statuses,
    Statuses,
    Statuses,
  ];
  const nameOf = (status: TestStatus | undefined) => status?.toUpperCase() ?? 'NONE';
  const table = (ids: string[]) =>
    Object.fromEntries(
      ids.map((id) => [id, { run: nameOf(run.get(id)), test: nameOf(test.get(id)), fix: nameOf(fix.get(id)) }]),
    );
  // Its loader sorts tests by their statuses alone, and these lists must agree with it.
  const listed = [...fixed, ...tests.passToPass].sort();
  const thatWere = (status: TestStatus | undefined) => table(listed.filter((id) => test.get(id) === status));

  return {
    org,
    repo,
    number: pull.number,
    state: 'closed',
    title: pull.title,
    body: pull.body,
    base: { label: `${org ?? ''}:${pull.baseBranch}`, ref: pull.baseBranch, sha: change.baseCommit },
    resolved_issues: change.issues.map(({ number, title, body }) => ({ number, title, body })),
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
    problem_statement: change.statement,
    statement_source: change.statementSource,
    image: task.image,
    license: task.license,
    flags: task.flags,
  };
}

/** Without flaky tests, which would make its harness call the task invalid, and files, unless one is the flip. */
function exported(result: RunResult, { tests }: Task): Statuses {
  const statuses = statusesOf(result);
  for (const id of tests.flaky) statuses.delete(id);
  for (const { id } of result.files) if (!tests.failToPass.includes(id)) statuses.delete(id);
  return statuses;
}

function resultOf(statuses: Statuses) {
  const having = (wanted: TestStatus) => [...statuses.keys()].filter((id) => statuses.get(id) === wanted).sort();
  const [passed, failed, skipped] = [having('pass'), having('fail'), having('skip')];
  return {
    passed_count: passed.length,
    failed_count: failed.length,
    skipped_count: skipped.length,
    passed_tests: passed,
    failed_tests: failed,
    skipped_tests: skipped,
  };
}
