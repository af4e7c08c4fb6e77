import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../../../core/util/json.ts';
import { escapePattern } from '../../../core/util/text.ts';
import { glob } from '../../../grader/paths.ts';
import { ask, readReport, type RunContext, type Runner } from '../../../grader/runner.ts';
import { readJunit } from '../../shared/readers/junit.ts';
import { withPrintedCases } from '../readers/printed-cases.ts';
import { runDeclared, type DeclaredTest, type Executable } from './ninja-units.ts';

const Target = z.object({
  type: z.literal('EXECUTABLE'),
  name: z.string(),
  artifacts: z.array(z.object({ path: z.string() })),
  paths: z.object({ build: z.string() }),
  sources: z.array(z.object({ path: z.string() })),
});

const Listing = z.object({
  tests: z.array(
    z.object({
      name: z.string(),
      command: z.array(z.string()).default([]),
      properties: z.array(z.object({ name: z.string(), value: z.unknown() })).default([]),
    }),
  ),
});

const SPECIAL = /^(WILL_FAIL|(PASS|FAIL)_REGULAR_EXPRESSION|FIXTURES_REQUIRED)$/;

/** `argv` is `ctest --test-dir FOLDER`, for a Ninja build whose code model CMake has written. */
export const ctest: Runner = {
  async run({ argv, targets: built }, context) {
    const folder = resolve(context.cwd, argv[argv.indexOf('--test-dir') + 1] ?? '.');
    const targets = glob(['.cmake/api/v1/reply/target-*.json'], folder).flatMap(
      (file) => parseJson(Target, readReport(file)) ?? [],
    );
    const executables = targets.map(({ name, artifacts, paths, sources }) => ({
      name,
      path: resolve(folder, artifacts[0]?.path ?? name),
      cwd: resolve(folder, paths.build),
      sources: sources.map(({ path }) => resolve(context.cwd, path)),
    }));
    return runDeclared(
      {
        folder,
        executables,
        built,
        tests: await listTests(argv, executables, folder, context),
        runByName: (name) => runByName(argv, name, folder, context),
      },
      context,
    );
  },
};

async function listTests(
  argv: string[],
  executables: (Executable & { name: string; cwd: string })[],
  folder: string,
  context: RunContext,
) {
  const { stdout } = await ask(context, [...argv, '--show-only=json-v1']);
  // CTest gives no command for a program that is not built yet, but its own files do.
  const written = glob(['**/CTestTestfile.cmake', '**/*_include*.cmake'], folder).map(readReport).join('\n');
  return (parseJson(Listing, stdout.slice(stdout.indexOf('{')))?.tests ?? []).flatMap(
    ({ name, command, properties }): DeclaredTest[] => {
      const value = (key: string) => properties.find((each) => each.name === key)?.value;
      if (value('DISABLED') === true) return [];
      const call = new RegExp(String.raw`add_test\((?:\[=*\[)?${escapePattern(name)}(?:\]=*\])? "([^"]+)"`).exec(
        written,
      )?.[1];
      // Cases that are discovered from a program have this placeholder until it is built.
      const target = /^(.+)_NOT_BUILT/.exec(name)?.[1];
      const unbuilt = executables.find((each) =>
        target ? each.name === target : each.path === call || basename(each.path) === call,
      );
      const variables = z
        .array(z.string())
        .catch([])
        .parse(value('ENVIRONMENT'))
        .map((each) => each.split(/=(.*)/s, 2) as [string, string]);
      return [
        {
          name,
          command: command.length > 0 ? command : unbuilt ? [unbuilt.path] : [],
          cwd: (target && unbuilt?.cwd) ?? z.string().catch(join(folder, '.')).parse(value('WORKING_DIRECTORY')),
          env: Object.fromEntries(variables),
          isSpecial: properties.some((each) => SPECIAL.test(each.name)),
        },
      ];
    },
  );
}

async function runByName(argv: string[], name: string, folder: string, context: RunContext) {
  const report = context.newReportPath();
  const options = ['--output-on-failure', '--output-junit', report, '-R', `^${escapePattern(name)}$`];
  const { killedBy, code } = await context.execute({ argv: [...argv, ...options] });
  const result = readJunit(readReport(report)).find((each) => each.name === name);
  // CTest calls a test skipped if its program is missing, but then ends with an error.
  const whole = [{ titles: [name], status: code === 0 && result ? result.status : ('fail' as const) }];
  // The report has only the start of a passing test's output.
  return killedBy ? undefined : withPrintedCases(whole, readReport(join(folder, 'Testing/Temporary/LastTest.log')));
}
