import { join, resolve } from 'node:path';
import { z } from 'zod';
import type { ReportedTest } from '../../../core/grading/report.ts';
import { parseJson } from '../../../core/util/json.ts';
import { readReport, type Runner } from '../../../grader/runner.ts';
import { withPrintedCases } from '../readers/printed-cases.ts';
import { runDeclared } from './ninja-units.ts';

const Targets = z.array(
  z.object({
    type: z.string(),
    filename: z.array(z.string()),
    target_sources: z.array(z.object({ sources: z.array(z.string()).default([]) })),
  }),
);
const Tests = z.array(
  z.object({
    name: z.string(),
    cmd: z.array(z.string()),
    workdir: z.string().nullable(),
    env: z.record(z.string(), z.string()),
  }),
);
const Result = z.object({ result: z.string(), stdout: z.string().catch('') });

/** `argv` is `meson test -C FOLDER`. */
export const meson: Runner = {
  run({ argv, targets: built }, context) {
    const folder = resolve(context.cwd, argv[argv.indexOf('-C') + 1] ?? '.');
    const info = <T>(schema: z.ZodType<T[]>, name: string) =>
      parseJson(schema, readReport(join(folder, `meson-info/intro-${name}.json`))) ?? [];
    const executables = info(Targets, 'targets')
      .filter(({ type }) => type === 'executable')
      .map(({ filename, target_sources: groups }) => ({
        path: filename[0] ?? '',
        sources: groups.flatMap(({ sources }) => sources),
      }));
    const tests = info(Tests, 'tests').map(({ name, cmd, workdir, env }) => ({
      name,
      command: cmd,
      cwd: workdir ?? folder,
      env,
      isSpecial: false,
    }));

    let runs = 0;
    async function runByName(name: string): Promise<ReportedTest[] | undefined> {
      const log = `taskmill-${process.pid}-${runs++}`;
      // A colon would be read as the end of a project's name.
      const { killedBy } = await context.execute({
        argv: [...argv, '--no-rebuild', '--print-errorlogs', `--logbase=${log}`, '--', `:${name}`],
      });
      const entries = readReport(join(folder, 'meson-logs', `${log}.json`))
        .split('\n')
        .flatMap((line) => parseJson(Result, line) ?? []);
      const results = entries.map(({ result }) => result);
      const status =
        results.length === 0 || results.some((result) => !/^(OK|SKIP|EXPECTEDFAIL)$/.test(result))
          ? 'fail'
          : results.every((result) => result === 'SKIP')
            ? 'skip'
            : 'pass';
      return killedBy
        ? undefined
        : withPrintedCases([{ titles: [name], status }], entries.map(({ stdout }) => stdout).join('\n'));
    }
    return runDeclared({ folder, executables, built, tests, runByName }, context);
  },
};
