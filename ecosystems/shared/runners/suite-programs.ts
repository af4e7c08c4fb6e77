// Runners for suites that are compiled into one program. `targets` are the file that stands for it, and its folders.
import { resolve } from 'node:path';
import type { SuiteResult } from '../../../core/grading/report.ts';
import { isSelected, isWithin } from '../../../grader/paths.ts';
import { fromRoot, readReport, watch, type Runner } from '../../../grader/runner.ts';
import { readTrx } from '../../fsharp/readers/trx.ts';
import { readAlcotest, readHspec, readTasty } from '../readers/console-text.ts';
import { readJunit } from '../readers/junit.ts';

interface Framework {
  /** What makes it report, to this path if it can write a file. */
  call(report: string): { args?: string[]; env?: Record<string, string> };
  read(output: { printed: string; written: string }): SuiteResult;
}

function suiteProgram(framework: Framework): Runner {
  return {
    async run({ argv, targets }, context) {
      const [main = context.cwd, ...folders] = targets.map((target) => resolve(context.cwd, target));
      const holds = (path: string) => folders.some((folder) => isWithin(path, folder));
      if (!isSelected(main, context.only) && !context.only?.some(holds)) return { files: [], complete: true };

      const report = context.newReportPath();
      const { args = [], env = {} } = framework.call(report);
      const { stdout, code, killedBy } = await watch(context, [...argv, ...args], { env });
      const { tests, ended } = framework.read({ printed: stdout, written: readReport(report) });
      if (killedBy || (code === 0 && tests.length === 0)) return { files: [], complete: !killedBy };

      const status = tests.length === 0 ? 'unloaded' : ended ? 'clean' : 'failed';
      const sources = folders.map((folder) => fromRoot(context, folder));
      return { files: [{ path: fromRoot(context, main), sources, status, tests }], complete: true };
    },
  };
}

export const hspec = suiteProgram({
  call: () => ({ env: { HSPEC_OPTIONS: '--format=checks --no-color --seed=0' } }),
  read: ({ printed }) => readHspec(printed),
});

export const tasty = suiteProgram({
  call: () => ({ env: { TASTY_COLOR: 'never', TASTY_HIDE_SUCCESSES: 'false', TASTY_QUICKCHECK_REPLAY: '1' } }),
  read: ({ printed }) => readTasty(printed),
});

export const alcotest = suiteProgram({
  // It cuts a name off at the terminal's width.
  call: () => ({ env: { ALCOTEST_COLUMNS: '2000', ALCOTEST_COLOR: 'never' } }),
  read: ({ printed }) => readAlcotest(printed),
});

export const ounit = suiteProgram({
  call: (report) => ({ env: { OUNIT_OUTPUT_JUNIT_FILE: `"${report}"`, OUNIT_RUNNER: 'sequential' } }),
  read: ({ written }) => ({
    // A name is a path, in which each test's position comes before its label.
    tests: readJunit(written).map(({ name, status }) => ({
      titles: name.split(/(?::\d+)+:?/).filter(Boolean),
      status,
    })),
    ended: true,
  }),
});

export const dotnetTest = suiteProgram({
  call: (report) => ({ args: ['--logger', `trx;LogFileName=${report}`] }),
  read: ({ written }) => readTrx(written),
});
