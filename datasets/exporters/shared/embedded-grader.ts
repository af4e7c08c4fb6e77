// How an export embeds the grader that validated its task. The other harness has already applied the prediction.
import { gzipSync } from 'node:zlib';
import type { Task } from '../../../core/domain/tasks/task.ts';
import { GRADER_DIR, type ListedTests } from '../../../core/grading/contract.ts';
import { GRADER_COMMAND, graderJob } from '../../../core/grading/grader-job.ts';
import { textFile, type ExportContext, type ExportFile } from '../../exporter.ts';

/** The stock parser of `[PASSED] id` lines, which is what the grader prints, whatever ran the tests. */
export const LOG_PARSER = 'parse_log_jest_json';

const COMMAND = GRADER_COMMAND.join(' ');
export const PRINT_RESULTS = `${COMMAND} --print-results`;

/** Runs the grader once its files are in place. */
export const RUN_GRADER = [
  // Code under test can write a result of its own, and then kill the grader before that replaces it.
  `${COMMAND} > ${GRADER_DIR}/output.log 2>&1 || rm -rf ${GRADER_DIR}/result.json`,
  // Marked and stripped, so that nothing a test prints can pass for a result or for one of a harness's markers.
  `tail -c 200000 ${GRADER_DIR}/output.log | tr -cd '\\11\\12\\40-\\176' | sed 's/>>>/> > >/g; s/^/| /'; echo`,
];

export const CLEAR_GRADER_DIR = `rm -rf ${GRADER_DIR} && mkdir ${GRADER_DIR}`;

export function graderFilesFor(task: Task, { grader, config }: ExportContext, nameOf = (id: string) => id) {
  const listed: ListedTests = [...task.tests.failToPass, ...task.tests.passToPass].map((id) =>
    nameOf(id) === id ? { id } : { id, name: nameOf(id) },
  );
  return [
    ...grader,
    textFile('job.json', JSON.stringify(graderJob(task, config.tests))),
    textFile('listed.json', JSON.stringify(listed)),
    { path: 'test.patch', content: task.change.testPatch },
  ];
}

/** Shell lines that write the files into the grader's folder. */
export function unpackCommands(files: readonly ExportFile[]): string[] {
  return [
    CLEAR_GRADER_DIR,
    ...files.flatMap(({ path, content }) => [
      `base64 -d <<'END_OF_FILE' | gunzip > ${GRADER_DIR}/${path}`,
      gzipSync(content).toString('base64'),
      'END_OF_FILE',
    ]),
  ];
}
