import { join, resolve } from 'node:path';
import { withoutManagedFlags } from '../../core/ecosystems/javascript/test-plan/runner-flags.ts';
import { reportOf, runWithEvents } from '../event-runs.ts';
import { installedPackage } from '../node-packages.ts';
import { expandLikeShell, isSelected, isWithin } from '../paths.ts';
import type { Runner } from '../runner.ts';

/** Before this 0.x version, any option under `--coverage` turns coverage on. */
const FIRST_WITH_COVERAGE_SWITCH = 30;

export const vitest: Runner = {
  async run(command, context) {
    const { cwd, only, root } = context;
    const library = installedPackage('vitest', cwd);
    const hasCoverageSwitch = library?.major !== 0 || library.minor >= FIRST_WITH_COVERAGE_SWITCH;
    const targets = expandLikeShell(command.targets, cwd);
    const run = await runWithEvents(context, [
      ...withoutManagedFlags('vitest', command.argv),
      // Vitest runs the files whose path contains any filter, so the results are narrowed again below.
      ...(only ?? targets),
      '--run',
      '--passWithNoTests',
      '--reporter=default',
      `--reporter=${context.bundled('vitest.mjs')}`,
      ...(hasCoverageSwitch ? ['--coverage.enabled=false'] : []),
    ]);
    const report = reportOf(run);
    if (!only) return report;

    const isTarget = (path: string) =>
      targets.length === 0 || targets.some((target) => path.includes(target) || isWithin(path, resolve(cwd, target)));
    const isWanted = (path: string) => isSelected(path, only) && isTarget(path);
    return { ...report, files: report.files.filter((file) => isWanted(join(root, file.path))) };
  },
};
