import { z } from 'zod';
import { fullStatement, interfaceOf } from '../../core/domain/tasks/interface/section.ts';
import { rowExporter } from '../output/row-dataset.ts';
import { jobFiles, LOG_PARSER, PRINT_RESULTS, RUN_GRADER, unpackCommands } from './shared/embedded-grader.ts';
import { descriptionOf, ownFields, OwnFields, pullNumberOf } from './shared/own-fields.ts';

const Row = z.object({
  instance_id: z.string(),
  repo: z.string(),
  base_commit: z.string(),
  created_at: z.int().nullable(),
  patch: z.string(),
  test_patch: z.string(),
  problem_statement: z.string(),
  pr_description: z.string(),
  interface: z.string(),
  FAIL_TO_PASS: z.array(z.string()),
  PASS_TO_PASS: z.array(z.string()),
  image_name: z.string(),
  install_config: z.object({
    base_image_name: z.string(),
    image_name: z.string(),
    docker_specs: z.string().nullable(),
    install: z.array(z.string()),
    test_cmd: z.array(z.string()),
    log_parser: z.string(),
    log_parsers: z.string().nullable(),
  }),
  meta: z.object({
    num_modified_files: z.int(),
    num_modified_lines: z.int(),
    pr_author: z.string().nullable(),
    pr_labels: z.array(z.string()),
    pr_url: z.string().nullable(),
  }),
  pull_number: z.int().nullable(),
  ...OwnFields.shape,
});

/** The script travels as a file in the test patch: the harness passes `test_cmd` as one argument, which Linux limits in size. */
const SCRIPT = 'taskmill-grader.sh';

export const sweRebench = rowExporter({
  kinds: ['pull-request', 'synthetic'],
  runsGrader: true,
  schema: Row,
  row(task, context) {
    const { pull, change, tests, image } = task;
    const own = ownFields(task);
    const { fix_lines_added: added, fix_lines_removed: removed } = own.facts;
    const script = [
      ...unpackCommands(jobFiles(task, context, withoutDuration), context),
      `rm ${SCRIPT}`,
      ...RUN_GRADER,
      PRINT_RESULTS,
    ];
    return {
      instance_id: task.id.toLowerCase(),
      repo: task.repo,
      base_commit: change.baseCommit,
      created_at: Date.parse(pull.createdAt) || null,
      patch: change.fixPatch.toString(),
      test_patch: change.testPatch.toString() + patchAdding(SCRIPT, script),
      problem_statement: fullStatement(task),
      pr_description: descriptionOf(task),
      interface: interfaceOf(task),
      FAIL_TO_PASS: tests.failToPass.map(withoutDuration),
      PASS_TO_PASS: tests.passToPass.map(withoutDuration),
      image_name: image,
      install_config: {
        base_image_name: image,
        image_name: image,
        docker_specs: null,
        install: [],
        test_cmd: [`bash ${SCRIPT}`],
        log_parser: LOG_PARSER,
        log_parsers: null,
      },
      meta: {
        num_modified_files: change.fixFiles.length,
        num_modified_lines: added + removed,
        pr_author: pull.author,
        pr_labels: [],
        pr_url: pull.url,
      },
      pull_number: pullNumberOf(task),
      ...own,
    };
  },
});

/** Its harness strips what looks like a duration from a name, and two tests could then share one. */
export function withoutDuration(id: string): string {
  return id.replace(/(?<=\d\s*)(?=(?:ms|s)\s*[\])]\s*$)|(?<=\sin\s+[\d.]+\s+)(?=m?sec\b)/gi, '~');
}

function patchAdding(path: string, lines: readonly string[]): string {
  const header = [`diff --git a/${path} b/${path}`, 'new file mode 100644', '--- /dev/null', `+++ b/${path}`];
  return [...header, `@@ -0,0 +1,${lines.length} @@`, ...lines.map((line) => `+${line}`), ''].join('\n');
}
