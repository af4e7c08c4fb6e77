import { relative } from 'node:path';
import type { ReportedFile } from '../../../core/grading/report.ts';
import { without } from '../../../core/util/text.ts';
import { reportOf, runWithEvents } from '../../../grader/event-runs.ts';
import { expandTargets, isSelected } from '../../../grader/paths.ts';
import { fromRoot, readReport, type Runner } from '../../../grader/runner.ts';

// A doctest is numbered by its place in the documentation, which a solution is free to change.
const OPTIONS = ['--seed', '0', '--max-cases', '2', '--exclude', 'doctest', '--exclude', 'test_type:doctest'];
const FORMATTERS = ['--formatter', 'ExUnit.CLIFormatter', '--formatter', 'Taskmill.Events'];
const ERRORS = /^(== Compilation error in file |\*\* \(\w+Error\) ).*/gm;

/** `argv` is `elixir … -S mix test`. One file that does not compile stops Mix, so it is run again without that. */
export const exunit: Runner = {
  async run({ argv: [elixir = 'elixir', ...rest], targets }, context) {
    const found = expandTargets(targets.length > 0 ? targets : ['test'], context.cwd, ['**/*_test.exs']);
    const unloaded: ReportedFile[] = [];
    let files = found.filter((file) => isSelected(file, context.only));
    while (files.length > 0) {
      const log = context.newReportPath();
      const call = [elixir, '-r', context.bundled('exunit_events.exs'), ...rest, ...OPTIONS, ...FORMATTERS, ...files];
      const run = await runWithEvents(context, ['bash', '-o', 'pipefail', '-c', '"$@" 2>&1 | tee "$0"', log, ...call]);
      const errors = run.ended || run.killedBy ? undefined : readReport(log).match(ERRORS)?.join('\n');
      const report = reportOf(run);
      if (!errors) return { ...report, files: [...unloaded, ...report.files] };

      const named = files.filter((file) => errors.includes(relative(context.cwd, file)));
      const broken = named.length > 0 ? named : files;
      unloaded.push(
        ...broken.map((file) => ({ path: fromRoot(context, file), status: 'unloaded' as const, tests: [] })),
      );
      files = without(files, broken);
    }
    return { files: unloaded, complete: true };
  },
};
