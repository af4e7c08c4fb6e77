import { LogBuffer } from '../../clients/sandbox/log-buffer.ts';
import type { Container } from '../../clients/sandbox/sandbox.ts';
import { GRADER_DIR } from '../../core/grading/contract.ts';
import { GRADER_COMMAND, graderJob } from '../../core/grading/grader-job.ts';
import { oneLine } from '../../core/util/text.ts';
import type { ContainerContext } from '../context.ts';
import { settingOf } from '../verify/test-run.ts';
import { graderInputs, type Patches } from './run-grader.ts';

/** A task's container with these patches. With none, nothing of the tests or the fix enters it. */
export async function openTaskContainer(ctx: ContainerContext, patches: Patches): Promise<Container> {
  const { sandbox, change, config, signal } = ctx;
  const setting = await settingOf(ctx);
  const container = await sandbox.open(setting.image.id, config.tests);
  if (!patches.tests && !patches.solution?.length) return container;
  try {
    // With nothing to build or run, the grader only applies the patches.
    const job = { ...graderJob({ ...setting, change }, config.tests), build: [], tests: [] };
    await container.copyIn(await graderInputs(job, patches));
    const log = new LogBuffer();
    // The grader exits with 0 whatever its result is.
    const script = `${GRADER_COMMAND.join(' ')} && ! grep -q '"ending":"not-applied"' ${GRADER_DIR}/result.json && rm -r ${GRADER_DIR}`;
    if ((await container.exec(['bash', '-c', script], { stdout: log, stderr: log }, signal)) === 0) return container;
    throw new Error(`The patches could not be applied: ${oneLine(log.text())}`);
  } catch (error) {
    await container.remove();
    throw error;
  }
}
