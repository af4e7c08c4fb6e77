import { runFilesPastCrashes, runWithEvents } from '../../../grader/event-runs.ts';
import { expandTargets } from '../../../grader/paths.ts';
import { readReport, type Runner } from '../../../grader/runner.ts';

interface Scripted {
  /** A file in the ecosystem's `reporters/`. It is given the test files, and writes events. */
  script: string;
  /** Globs for the test files, within the command's `targets` if it has any. */
  patterns: string[];
  /** If set, only files whose text matches are run. */
  contains?: RegExp;
}

/** A runner that is driven by a script of ours in its own language. The command's `argv` starts the interpreter. */
export function scripted({ script, patterns, contains }: Scripted): Runner {
  return {
    run({ argv, targets }, context) {
      const found = expandTargets(targets.length > 0 ? targets : ['.'], context.cwd, patterns);
      const files = found.filter((file) => contains?.test(readReport(file)) ?? true);
      return runFilesPastCrashes(context, files, (left) =>
        runWithEvents(context, [...argv, context.bundled(script), ...left]),
      );
    },
  };
}
