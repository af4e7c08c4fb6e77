import { z } from 'zod';
import { fullStatement } from '../../core/domain/tasks/interface/section.ts';
import { rowExporter } from '../output/row-dataset.ts';
import { jobFiles, LOG_PARSER, PRINT_RESULTS, RUN_GRADER, unpackCommands } from './shared/embedded-grader.ts';
import { ownFields, OwnFields, pullNumberOf, timeText } from './shared/own-fields.ts';

const Row = z.object({
  instance_id: z.string(),
  repo: z.string(),
  pull_number: z.int().nullable(),
  issue_numbers: z.array(z.string()),
  base_commit: z.string(),
  patch: z.string(),
  test_patch: z.string(),
  problem_statement: z.string(),
  hints_text: z.string(),
  created_at: z.string(),
  version: z.string(),
  environment_setup_commit: z.string(),
  FAIL_TO_PASS: z.array(z.string()),
  PASS_TO_PASS: z.array(z.string()),
  image: z.string(),
  /** The same, as SWE-agent and mini-swe-agent read it. */
  image_name: z.string(),
  eval_script: z.string(),
  log_parser: z.string(),
  eval_type: z.string(),
  ...OwnFields.shape,
});

/** The rows of SWE-bench 5, whose harness needs no table of repositories. */
export const sweBench = rowExporter({
  kinds: ['pull-request', 'synthetic'],
  runsGrader: true,
  schema: Row,
  row(task, context) {
    const { pull, change, tests } = task;
    return {
      instance_id: task.id,
      repo: task.repo,
      pull_number: pullNumberOf(task),
      issue_numbers: change.issues.map(({ number }) => String(number)),
      base_commit: change.baseCommit,
      patch: change.fixPatch.toString(),
      test_patch: change.testPatch.toString(),
      problem_statement: fullStatement(task),
      hints_text: '',
      created_at: timeText(pull.createdAt),
      version: change.baseCommit.slice(0, 12),
      environment_setup_commit: change.baseCommit,
      FAIL_TO_PASS: tests.failToPass,
      PASS_TO_PASS: tests.passToPass,
      image: task.image,
      image_name: task.image,
      eval_script: [
        '#!/bin/bash',
        'set -uxo pipefail',
        ...unpackCommands(jobFiles(task, context), context),
        ...RUN_GRADER,
        ": '>>>>> Start Test Output'",
        PRINT_RESULTS,
        ": '>>>>> End Test Output'",
        '',
      ].join('\n'),
      log_parser: LOG_PARSER,
      eval_type: 'pass_and_fail',
      ...ownFields(task),
    };
  },
});
