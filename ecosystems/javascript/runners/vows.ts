import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { runEachFile } from '../../../grader/event-runs.ts';
import { expandTargets, glob, isSelected } from '../../../grader/paths.ts';
import type { Runner } from '../../../grader/runner.ts';
import { withoutManagedFlags } from '../test-plan/runner-flags.ts';
import { runWithHook } from './hooked.ts';

function defaultFiles(cwd: string): string[] {
  const folder = existsSync(join(cwd, 'test')) ? 'test' : 'spec';
  return glob([`${folder}/**/*?{test,Test,spec,Spec}.{js,coffee}`], cwd);
}

/** The command is vows' own, or `node` for files that run themselves. */
export const vows: Runner = {
  run({ argv, targets }, context) {
    const { cwd, only } = context;
    const files = targets.length > 0 ? expandTargets(targets, cwd, ['index.js']) : defaultFiles(cwd);
    return runEachFile(
      files.filter((file) => isSelected(file, only)),
      (file) => runWithHook(context, 'vows.cjs', [...withoutManagedFlags('vows', argv), relative(cwd, file)], { file }),
    );
  },
};
