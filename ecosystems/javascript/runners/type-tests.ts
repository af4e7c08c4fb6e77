import { join } from 'node:path';
import { classifyPath } from '../../../core/domain/files/paths.ts';
import { type EventRun, reportOf, runWithEvents } from '../../../grader/event-runs.ts';
import { expandLikeShell, isSelected } from '../../../grader/paths.ts';
import { readReport, type Report, type RunContext, type Runner } from '../../../grader/runner.ts';
import { withoutManagedFlags } from '../test-plan/runner-flags.ts';
import { isTypeTest } from '../test-plan/test-source.ts';
import { runWithHook } from './hooked.ts';
import { installedPackage } from './node-packages.ts';

/** Each type test is one test. An error in the product's own files fails them all, as it can turn any type into `any`. */
function typeTestsOf(run: EventRun, context: RunContext, isTest: (path: string) => boolean): Report {
  const report = reportOf(run);
  const isProductBroken = report.files.some(
    ({ path, tests }) => classifyPath(path) !== 'test' && tests.some(({ status }) => status === 'fail'),
  );
  const files = report.files
    .filter(({ path }) => isTest(path) && isSelected(join(context.root, path), context.only))
    .map((file) =>
      isProductBroken ? { ...file, tests: file.tests.map((test) => ({ ...test, status: 'fail' as const })) } : file,
    );
  return { ...report, files };
}

export const tsd: Runner = {
  async run({ argv, targets }, context) {
    const run = await runWithHook(context, 'tsd.cjs', [...argv, ...targets], {});
    return typeTestsOf(run, context, (path) => classifyPath(path) === 'test');
  },
};

export const tsc: Runner = {
  async run({ argv, targets }, context) {
    const args = [...withoutManagedFlags('tsc', argv).slice(1), ...expandLikeShell(targets, context.cwd)];
    const library = installedPackage('typescript', context.cwd)?.folder;
    const run = await runWithEvents(context, ['node', context.bundled('tsc.cjs'), ...args], { library });
    return typeTestsOf(run, context, (path) => isTypeTest(path, readReport(join(context.root, path))));
  },
};
