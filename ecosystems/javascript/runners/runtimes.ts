// Bun and Deno. They load no reporter, and write their report only at the end, so each file has a process.
import { join, relative } from 'node:path';
import type { TestCommand } from '../../../core/image/recipe.ts';
import { expandLikeShell, expandTargets, glob, isSelected } from '../../../grader/paths.ts';
import { fromRoot, readReport, type Report, type RunContext, type Runner, watch } from '../../../grader/runner.ts';
import { readNestedJunit } from '../readers/nested-junit.ts';
import { withoutManagedFlags } from '../test-plan/runner-flags.ts';

const SCRIPTS = '{js,jsx,mjs,cjs,ts,tsx,mts,cts}';
/** Bun reports a hook that failed as a test with this title. */
const HOOK = '(unnamed)';
const FAILED_CHECK = /AssertionError|^error: expect\(/m;

async function runEach(files: string[], context: RunContext, call: (file: string, report: string) => string[]) {
  const report: Report = { files: [], complete: true };
  for (const file of files.filter((each) => isSelected(each, context.only))) {
    const path = context.newReportPath();
    const { code, killedBy, stdout } = await watch(context, call(`./${relative(context.cwd, file)}`, path));
    if (killedBy || code === 127) return { ...report, complete: false };
    const xml = readReport(path);
    const all = readNestedJunit(xml);
    const tests = all.filter(({ titles, status }) => titles.at(-1) !== HOOK || status !== 'fail');
    const isExplained = code === 0 ? xml !== '' : tests.some(({ status }) => status === 'fail');
    const didNotLoad = code !== 0 && all.length === 0 && !FAILED_CHECK.test(stdout);
    const status = didNotLoad ? 'unloaded' : isExplained && tests.length === all.length ? 'clean' : 'failed';
    report.files.push({ path: fromRoot(context, file), status, tests });
  }
  return report;
}

/** A target of Bun's is a path if it begins like one, and otherwise any part of a test file's path. */
function bunFiles({ targets }: TestCommand, cwd: string): string[] {
  const patterns = [`**/*[._]{test,spec}.${SCRIPTS}`];
  const folder = /^\[test\][^[]*?^root\s*=\s*["']([^"']+)/ms.exec(readReport(join(cwd, 'bunfig.toml')))?.[1] ?? '.';
  const all = glob(patterns, join(cwd, folder));
  const words = expandLikeShell(targets, cwd);
  const named = words.flatMap((word) =>
    word.startsWith('.')
      ? expandTargets([word], cwd, patterns)
      : all.filter((file) => relative(cwd, file).includes(word)),
  );
  return words.length > 0 ? [...new Set(named)] : all;
}

export const bun: Runner = {
  run: (command, context) =>
    runEach(bunFiles(command, context.cwd), context, (file, report) => [
      ...withoutManagedFlags('bun', command.argv),
      ...[file, '--reporter=junit', `--reporter-outfile=${report}`],
    ]),
};

export const deno: Runner = {
  run({ argv, targets }, context) {
    const patterns = [`**/{*[._],}test.${SCRIPTS}`, `**/__tests__/**/*.${SCRIPTS}`];
    const files = expandTargets(targets.length > 0 ? targets : ['.'], context.cwd, patterns);
    return runEach(files, context, (file, report) => [
      ...withoutManagedFlags('deno', argv),
      ...[`--junit-path=${report}`, file],
    ]);
  },
};
