// How a recipe ships and calls programs/install-packages.ts.
import { posix } from 'node:path';
import { PRIVATE_NODE_PREFIX, WORKDIR, type Lockfile, type Step } from '../../core/image/recipe.ts';
import { shellWords } from '../../core/util/shell.ts';
import { STAGING, step } from '../shared/plan.ts';
import { NODE, stagedProgram } from '../shared/programs.ts';
import { argumentsOf, RECORD, type Job } from './install/job.ts';

const PROGRAM = 'install-packages.mjs';
const RECORD_KEPT_AT = posix.join(posix.dirname(PRIVATE_NODE_PREFIX), RECORD);

/** It is stored as lockfiles are, so a rebuild takes the same substitutes even if the registry has changed. */
export const SUBSTITUTES: Lockfile = {
  layer: 'dependencies',
  path: posix.join(STAGING, RECORD),
  keptAt: RECORD_KEPT_AT,
};

export const UNSTAGE: Step = step(`mv ${SUBSTITUTES.path} ${RECORD_KEPT_AT} && rm -r ${STAGING}`);

/** npm and Yarn install many packages more than once. In a container, writing to such a file leaves the others alone. */
export const LINK_DUPLICATES: Step = step('hardlink --quiet --ignore-time --method=memcmp --include=/node_modules/ .');

export async function programFiles(): Promise<{ path: string; content: Buffer }[]> {
  return [...(await stagedProgram(PROGRAM))].map(([name, content]) => ({
    path: posix.join(STAGING, name),
    content: Buffer.from(content),
  }));
}

export function installStep(job: Job, cwd: string): Step {
  return step(shellWords(NODE, posix.join(WORKDIR, STAGING, PROGRAM), ...argumentsOf(job)), cwd);
}
