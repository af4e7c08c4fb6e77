import { gzipSync } from 'node:zlib';
import { GRADER_COMMAND, graderJob } from '../grader-job.ts';
import { GRADER_DIR } from '../grading.ts';
import type { Task } from '../task.ts';
import type { ExportContext } from './format.ts';

/** A row of SWE-bench 5, whose harness needs no table of repositories. */
export function sweBenchRow(task: Task, context: ExportContext): object {
  const { pull, change, tests } = task;
  return {
    instance_id: task.id,
    repo: task.repo,
    pull_number: pull.number,
    issue_numbers: change.issues.map(({ number }) => String(number)),
    base_commit: change.baseCommit,
    patch: change.fixPatch.toString(),
    test_patch: change.testPatch.toString(),
    problem_statement: change.statement,
    hints_text: '',
    created_at: pull.createdAt,
    version: change.baseCommit.slice(0, 12),
    environment_setup_commit: change.baseCommit,
    FAIL_TO_PASS: tests.failToPass,
    PASS_TO_PASS: tests.passToPass,
    image: task.image,
    eval_script: evalScript(task, context),
    // The stock parser of `[PASSED] id` lines, which is what the grader prints, whatever ran the tests.
    log_parser: 'parse_log_jest_json',
    eval_type: 'pass_and_fail',
    language: task.language,
    license: task.license,
    statement_source: change.statementSource,
    signal: task.signal,
    flags: task.flags,
  };
}

/** Carries the grader that validated the task. The harness has already applied the prediction. */
function evalScript(task: Task, { grader, limits }: ExportContext): string {
  const files = [
    ...grader,
    { path: 'job.json', content: Buffer.from(JSON.stringify(graderJob(task, limits))) },
    { path: 'test.patch', content: task.change.testPatch },
  ];
  const command = GRADER_COMMAND.join(' ');
  return [
    '#!/bin/bash',
    'set -uxo pipefail',
    `rm -rf ${GRADER_DIR} && mkdir ${GRADER_DIR}`,
    ...files.flatMap(({ path, content }) => [
      `base64 -d <<'END_OF_FILE' | gunzip > ${GRADER_DIR}/${path}`,
      gzipSync(content).toString('base64'),
      'END_OF_FILE',
    ]),
    `${command} > ${GRADER_DIR}/output.log 2>&1`,
    // Marked and stripped, so that nothing a test prints can pass for a result or for one of the harness's markers.
    `tail -c 200000 ${GRADER_DIR}/output.log | tr -cd '\\11\\12\\40-\\176' | sed 's/>>>/> > >/g; s/^/| /'; echo`,
    ": '>>>>> Start Test Output'",
    `${command} --print-results`,
    ": '>>>>> End Test Output'",
    '',
  ].join('\n');
}
