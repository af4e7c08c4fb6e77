import type { Config } from './config.ts';
import { GRADER_DIR, type GraderJob } from './grading.ts';
import { PRIVATE_NODE_PREFIX, WORKDIR, type Recipe } from './recipe.ts';
import type { Scope } from './scope.ts';

export const GRADER_COMMAND = [`${PRIVATE_NODE_PREFIX}/bin/node`, `${GRADER_DIR}/grader.mjs`];

export function graderJob(recipe: Recipe, { only }: Scope, limits: Config['tests']): GraderJob {
  const { timeoutSeconds, maxOutputMb } = limits;
  const { build, tests } = recipe;
  return { workdir: WORKDIR, build, tests, only, timeoutSeconds, maxOutputBytes: maxOutputMb * 2 ** 20 };
}
