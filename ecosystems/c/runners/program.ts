import { resolve } from 'node:path';
import type { Runner } from '../../../grader/runner.ts';
import { byExitStatus, runUnits, selectUnits } from './native-programs.ts';

/** One test program, script or Make target. `targets` are the test files that it is made of. */
export const program: Runner = {
  run({ argv, targets, build }, context) {
    const [name = '', ...args] = argv;
    const unit = {
      sources: (targets.length > 0 ? targets : ['.']).map((path) => resolve(context.cwd, path)),
      build: build ? () => context.execute({ argv: ['bash', '-c', build] }) : undefined,
      program: name.includes('/') ? { argv: [resolve(context.cwd, name), ...args] } : undefined,
      runWhole: async () => byExitStatus(argv.join(' '), await context.execute({ argv })),
    };
    return runUnits(selectUnits([unit], context), context);
  },
};
