import { basename } from 'node:path';
import { runEachFile, runWithEvents } from '../../../grader/event-runs.ts';
import { expandTargets, isSelected } from '../../../grader/paths.ts';
import type { Runner } from '../../../grader/runner.ts';
import { installedPackage } from './node-packages.ts';

/** The command is either tape's own, or an interpreter such as `node`. */
export const tape: Runner = {
  run({ argv, targets }, context) {
    const library = installedPackage('tape', context.cwd)?.folder;
    const hook = context.bundled('tape.cjs');
    // Not every tape command has `--require`, but all load their files in order.
    const takesManyFiles = argv.some((word) => /\btape\b/.test(basename(word)));
    const call = takesManyFiles ? [...argv, hook] : [...argv, '--require', hook];
    const files = expandTargets(targets, context.cwd, ['index.js']).filter((file) => isSelected(file, context.only));
    return runEachFile(files, (file) => runWithEvents(context, [...call, file], { file, library }));
  },
};
