import { runEachFile, runWithEvents } from '../../../grader/event-runs.ts';
import { expandTargets, glob, isSelected } from '../../../grader/paths.ts';
import type { RunContext, Runner } from '../../../grader/runner.ts';
import { withoutManagedFlags } from '../test-plan/runner-flags.ts';

/** Node looks for TypeScript tests only where it can run them. */
async function extensionsFor(context: RunContext): Promise<string> {
  const probe = await context.execute({ argv: ['node', '-e', 'process.exit(process.features.typescript ? 0 : 1)'] });
  return probe.code === 0 ? '{js,cjs,mjs,ts,cts,mts}' : '{js,cjs,mjs}';
}

async function findTests(targets: string[], context: RunContext): Promise<string[]> {
  const extensions = await extensionsFor(context);
  const defaults = ['**/test/**/*', '**/test', '**/test-*', '**/*[._-]test'].map((stem) => `${stem}.${extensions}`);
  if (targets.length === 0) return glob(defaults, context.cwd);
  const isTestFolder = (target: string) => /(^|\/)test(\/|$)/.test(target);
  const files = targets.flatMap((target) =>
    expandTargets([target], context.cwd, isTestFolder(target) ? [`**/*.${extensions}`] : defaults),
  );
  return [...new Set(files)];
}

/** Runs each file as `node --test` does, but itself: that mixes the tests' output into the stream of results. */
export const nodeTest: Runner = {
  async run(command, context) {
    const hook = context.bundled('node-test.cjs');
    const argv = [
      ...withoutManagedFlags('node-test', command.argv).filter((word) => word !== '--test'),
      ...['--require', hook],
      ...['--test-reporter=spec', '--test-reporter-destination=stdout'],
      ...[`--test-reporter=${hook}`, '--test-reporter-destination=stdout'],
    ];
    const files = (await findTests(command.targets, context)).filter((file) => isSelected(file, context.only));
    return runEachFile(files, (file) => runWithEvents(context, [...argv, file], { file }));
  },
};
