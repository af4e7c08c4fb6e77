import { existsSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { classifyPath } from '../../../core/domain/files/paths.ts';
import type { ReportedTest } from '../../../core/grading/report.ts';
import { isSelected, isWithin } from '../../../grader/paths.ts';
import { ask, fromRoot, MAX_WORKERS, readReport, type Report, type RunContext } from '../../../grader/runner.ts';
import { withPrintedCases } from '../readers/printed-cases.ts';
import { byExitStatus, runUnits, selectUnits, type Unit } from './native-programs.ts';

/** A test as CMake or Meson declares it. All paths are absolute. */
export interface DeclaredTest {
  name: string;
  command: string[];
  cwd: string;
  env: Record<string, string>;
  /** Only the build system can judge it, as when it is expected to fail. */
  isSpecial: boolean;
}

export interface Executable {
  path: string;
  sources: string[];
}

interface Declared {
  /** The build folder. */
  folder: string;
  tests: DeclaredTest[];
  executables: Executable[];
  /** The test sources that the image's build was limited to. Empty if it built everything. */
  built: string[];
  runByName(name: string): Promise<ReportedTest[] | undefined>;
}

const HAS_CASES = /^\s*(TEST(_[FP]|_CASE(_METHOD)?)?|TYPED_TEST|SCENARIO)\s*\(/m;

/** Groups tests by the program or script that they run, builds what the selected ones need, and runs them. */
export async function runDeclared(declared: Declared, context: RunContext): Promise<Report> {
  const { folder, tests, executables, built } = declared;
  const ninja = (...args: string[]) => context.execute({ argv: ['ninja', '-C', folder, `-j${MAX_WORKERS}`, ...args] });
  const isOwn = (path: string) => isWithin(path, context.root) && !isWithin(path, folder);
  const isTestFile = (path: string) => isOwn(path) && classifyPath(fromRoot(context, path)) === 'test';
  const sharing = (source: string) => executables.filter(({ sources }) => sources.includes(source)).length;

  const groups = new Map<string, { tests: DeclaredTest[]; sources: string[]; executable?: Executable }>();
  for (const test of tests) {
    const executable = executables.find(({ path }) => path === test.command[0]);
    // A unit is named after the source file that is most specific to it.
    const compiled =
      executable?.sources
        .filter(isTestFile)
        .filter((path) => !/\.h\w*$/.test(path))
        .sort((a, b) => sharing(a) - sharing(b)) ?? [];
    const named = test.command
      .map((word) => resolve(test.cwd, word))
      .filter((path) => isTestFile(path) && existsSync(path));
    const sources = [compiled, named, [resolve(context.cwd, test.name)]].find((each) => each.length > 0) ?? [];
    const key = executable && compiled.length > 0 ? executable.path : (sources[0] ?? '');
    const group = groups.get(key) ?? { tests: [], sources, executable: compiled.length > 0 ? executable : undefined };
    groups.set(key, { ...group, tests: [...group.tests, test] });
  }

  // Many projects build a program with a framework's cases, and declare no test for it.
  for (const executable of executables.filter(({ path }) => !tests.some(({ command }) => command.includes(path)))) {
    const sources = executable.sources.filter(
      (path) => isTestFile(path) && sharing(path) === 1 && HAS_CASES.test(readReport(path)),
    );
    if (sources.length > 0) groups.set(executable.path, { tests: [], sources, executable });
  }

  const limits = built.map((path) => resolve(context.cwd, path));
  const isBuilt = ({ sources }: { sources: string[] }) =>
    limits.length === 0 || sources.some((path) => isSelected(path, limits));
  const selected = selectUnits([...groups.values()].filter(isBuilt), context);
  // A script may use any program of the project.
  const needsAll = (!context.only && limits.length === 0) || selected.some(({ executable }) => !executable);
  const outputs = selected.flatMap(({ executable }) => (executable ? [relative(folder, executable.path)] : []));
  if (selected.length > 0) await ninja('-k0', ...(needsAll ? ['all'] : []), ...outputs);

  const units = selected.map(({ tests: own, sources, executable }): Unit => {
    const { cwd = dirname(executable?.path ?? folder), env = {} } = own[0] ?? {};
    const isPlain = own.every(
      ({ isSpecial, command }) =>
        !isSpecial && command.slice(1).every((word) => own.length > 1 || /^--?(gtest|r|o|s)/.test(word)),
    );
    return {
      sources,
      build: executable && (() => ninja(relative(folder, executable.path))),
      program: executable && isPlain ? { argv: [executable.path], cwd, env } : undefined,
      async runWhole() {
        if (own.length === 0 && executable) {
          const exit = await ask(context, [executable.path], { cwd, quiet: false });
          return withPrintedCases(byExitStatus(basename(executable.path), exit), exit.stdout);
        }
        const results: ReportedTest[] = [];
        for (const { name } of own) {
          const result = await declared.runByName(name);
          if (!result) return undefined;
          results.push(...result);
        }
        return results;
      },
    };
  });
  return runUnits(units, context);
}
