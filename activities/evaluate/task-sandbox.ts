import { GRADER_COMMAND, graderJob } from '../../core/grader-job.ts';
import { GRADER_DIR } from '../../core/grading.ts';
import type { State } from '../../core/vocabulary.ts';
import { LogBuffer } from '../docker/log-buffer.ts';
import { openSandbox, type Sandbox } from '../docker/sandbox.ts';
import { graderInputs } from '../test-run/run-grader.ts';
import { patchesOf } from '../test-run/run-state.ts';
import { settingOf } from '../test-run/test-run.ts';
import type { Workbench } from '../workbench.ts';

/** A task's container in one of the three states. In the base state nothing of the tests or the fix enters it. */
export async function openTaskSandbox(bench: Workbench, state: State): Promise<Sandbox> {
  const { engine, change, config, signal } = bench;
  const setting = await settingOf(bench);
  const sandbox = await openSandbox(engine, setting.image.id, config.tests);
  if (state === 'base') return sandbox;
  try {
    // With nothing to build or run, the grader only applies the patches.
    const job = { ...graderJob({ ...setting, change }, config.tests), build: [], tests: [] };
    await sandbox.copyIn(await graderInputs(job, patchesOf(bench, state)));
    const log = new LogBuffer();
    const script = `${GRADER_COMMAND.join(' ')} && rm -r ${GRADER_DIR}`;
    if ((await sandbox.exec(['bash', '-c', script], { stdout: log, stderr: log }, signal)) === 0) return sandbox;
    throw new Error(`The patches could not be applied: ${log.text()}`);
  } catch (error) {
    await sandbox.remove();
    throw error;
  }
}
