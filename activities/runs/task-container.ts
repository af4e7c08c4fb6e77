import { LogBuffer } from '../../clients/sandbox/log-buffer.ts';
import type { Container } from '../../clients/sandbox/sandbox.ts';
import { Fault } from '../../core/domain/errors.ts';
import { GRADER_DIR, type GraderJob } from '../../core/grading/contract.ts';
import { GRADER_COMMAND, graderJob } from '../../core/grading/grader-job.ts';
import { variablesOf } from '../../core/image/services/index.ts';
import { oneLine } from '../../core/util/text.ts';
import type { ContainerContext } from '../context.ts';
import { settingOf } from '../verify/test-run.ts';
import { graderInputs, type Patches } from './run-grader.ts';

const GRADER = GRADER_COMMAND.join(' ');

/** A task's container with these patches and its services. With no patches, nothing of the tests or the fix enters it. */
export async function openTaskContainer(ctx: ContainerContext, patches: Patches): Promise<Container> {
  const { sandbox, change, config, signal } = ctx;
  const setting = await settingOf(ctx);
  const { services = [] } = setting.recipe;
  const container = await sandbox.open(setting.image.id, config.tests);
  // With nothing to build or run, the grader only applies the patches.
  const bare = { ...graderJob({ ...setting, change }, config.tests), build: [], services: [], tests: [] };

  /** Returns the output if the script fails. */
  async function whyNot(script: string, job: GraderJob, given: Patches): Promise<string | undefined> {
    await container.copyIn(await graderInputs(job, given));
    const log = new LogBuffer();
    const command = ['bash', '-c', `${script} && rm -r ${GRADER_DIR}`];
    return (await container.exec(command, { stdout: log, stderr: log }, signal)) === 0
      ? undefined
      : oneLine(log.text());
  }

  try {
    if (patches.tests || patches.solution?.length) {
      // The grader exits with 0 whatever its result is.
      const problem = await whyNot(
        `${GRADER} && ! grep -q '"ending":"not-applied"' ${GRADER_DIR}/result.json`,
        bare,
        patches,
      );
      if (problem !== undefined) throw new Error(`The patches could not be applied: ${problem}`);
    }
    if (services.length === 0) return container;
    const problem = await whyNot(`${GRADER} --start-services`, { ...bare, only: null, fixFiles: [], services }, {});
    if (problem !== undefined) throw new Fault('service-error', problem);
    return withVariables(container, variablesOf(services));
  } catch (error) {
    await container.remove();
    throw error;
  }
}

function withVariables(container: Container, variables: Record<string, string>): Container {
  const env = ['env', ...Object.entries(variables).map(([name, value]) => `${name}=${value}`)];
  return {
    exec: (command, streams, signal) => container.exec([...env, ...command], streams, signal),
    copyIn: (files) => container.copyIn(files),
    remove: () => container.remove(),
  };
}
