import { resolve } from 'node:path';
import type { SuiteResult } from '../../../core/grading/report.ts';
import { isSelected, isWithin } from '../../../grader/paths.ts';
import { fromRoot, readReport, watch, type Runner } from '../../../grader/runner.ts';

interface Framework {
  /** The arguments and variables that make it report, to this path if it can write a file. */
  call(report: string): { args?: string[]; env?: Record<string, string> };
  read(output: { printed: string; written: string }): SuiteResult;
}

/** A runner for a suite that is compiled into one program. `targets` are its main file, and then its source folders. */
export function suiteProgram(framework: Framework): Runner {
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
