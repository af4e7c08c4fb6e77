import { runPastCrashes, runWithEvents } from '../../../grader/event-runs.ts';
import type { Runner } from '../../../grader/runner.ts';
import { INTERPRETERS, withoutManagedFlags } from '../test-plan/runner-flags.ts';
import { runWithHook } from './hooked.ts';
import { installedPackage } from './node-packages.ts';

export const mocha: Runner = {
  run(command, context) {
    const isOwnScript =
      INTERPRETERS.includes(command.argv[0] ?? '') && !command.argv.some((word) => /node_modules\/.*mocha/.test(word));
    if (isOwnScript) {
      const call = [...command.argv, ...command.targets];
      return runPastCrashes(context, (selection) => runWithHook(context, 'mocha.cjs', call, selection));
    }
    const major = installedPackage('mocha', context.cwd)?.major ?? 0;
    const argv = [
      ...withoutManagedFlags('mocha', command.argv),
      ...['--require', context.bundled('mocha.cjs'), '--reporter', 'spec'],
      // Older versions refuse these flags. The hook turns off their bail and watch.
      ...(major >= 6 ? ['--no-bail', '--no-watch'] : []),
      ...(major >= 8 ? ['--no-parallel'] : []),
      ...command.targets,
    ];
    return runPastCrashes(context, (selection) => runWithEvents(context, argv, selection));
  },
};
