// The protocol of package:test's JSON reporter.
import { z } from 'zod';
import { worseStatus, type ReportedFile, type ReportedTest } from '../../../core/grading/report.ts';
import { parseJson } from '../../../core/util/json.ts';

const id = z.number();

const Event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('suite'), suite: z.object({ id, path: z.string() }) }),
  z.object({
    type: z.literal('testStart'),
    test: z.object({ id, suiteID: id, name: z.string(), groupIDs: z.array(id) }),
  }),
  z.object({ type: z.literal('testDone'), testID: id, result: z.string(), skipped: z.boolean() }),
  z.object({ type: z.literal('error'), testID: id }),
  z.object({ type: z.literal('done'), success: z.boolean().nullable() }),
]);

/** Loading a file, and these hooks, are reported as tests. */
const HOOK = /\((setUpAll|tearDownAll)\)$/;

/** Paths are as the runner gives them: absolute, or from the package's folder. */
export function readDartTest(text: string): { files: ReportedFile[]; ended: boolean } {
  const files = new Map<number, ReportedFile>();
  const started = new Map<number, { file: ReportedFile; test: ReportedTest; problem?: 'unloaded' | 'failed' }>();
  let ended = false;

  function fail(testId: number): void {
    const { file, test, problem } = started.get(testId) ?? {};
    if (test) test.status = 'fail';
    if (file && problem) file.status = worseStatus(file.status, problem);
  }

  for (const event of text.split('\n').map((line) => parseJson(Event, line))) {
    if (event?.type === 'suite') files.set(event.suite.id, { path: event.suite.path, status: 'clean', tests: [] });
    else if (event?.type === 'done') ended = event.success !== null;
    // An error may come after its test has passed.
    else if (event?.type === 'error') fail(event.testID);
    else if (event?.type === 'testDone') {
      const test = started.get(event.testID)?.test;
      if (event.result !== 'success') fail(event.testID);
      else if (test) test.status ??= event.skipped ? 'skip' : 'pass';
    } else if (event) {
      const { name, suiteID, groupIDs } = event.test;
      const isLoading = groupIDs.length === 0 && name.startsWith('loading ');
      const problem = isLoading ? 'unloaded' : HOOK.test(name) ? 'failed' : undefined;
      const file = files.get(suiteID);
      const test = { titles: [name], status: null };
      if (file) started.set(event.test.id, { file, test, problem });
      if (!problem) file?.tests.push(test);
    }
  }
  return { files: [...files.values()], ended };
}
