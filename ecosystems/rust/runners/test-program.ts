import { dirname, join } from 'node:path';
import type { TestStatus } from '../../../core/grading/contract.ts';
import type { ReportedFile } from '../../../core/grading/report.ts';
import { ask, MAX_WORKERS, readReport, type RunContext } from '../../../grader/runner.ts';
import { PROCESS_PER_TEST } from '../files.ts';
import { listedTests, readLogfile } from '../readers/libtest.ts';

const HOST = `${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-unknown-linux-gnu`;

export interface TestProgram {
  path: string;
  owner: { name: string; version: string; manifest_path: string };
  /** The variables that its build gave it, and those of the command. */
  env: Record<string, string>;
}

/** Runs it as Cargo or nextest would. Undefined if it was killed. */
export async function runProgram(
  { path: program, owner, env }: TestProgram,
  context: RunContext,
): Promise<Pick<ReportedFile, 'status' | 'tests'> | undefined> {
  const cwd = dirname(owner.manifest_path);
  const libraries = (await ask(context, ['rustc', '--print=sysroot'])).stdout.trim();
  const call = {
    cwd,
    env: {
      CARGO: 'cargo',
      CARGO_MANIFEST_DIR: cwd,
      CARGO_PKG_NAME: owner.name,
      CARGO_PKG_VERSION: owner.version,
      LD_LIBRARY_PATH: `${dirname(program)}:${join(libraries, 'lib/rustlib', HOST, 'lib')}`,
      RUST_TEST_THREADS: String(MAX_WORKERS),
      ...env,
    },
  };
  const listing = await ask(context, [program, '--list'], call);
  if (listing.killedBy) return undefined;
  const names = listedTests(listing.stdout);
  if (names.length === 0 && /^0 tests, \d+ benchmark/m.test(listing.stdout)) return { status: 'clean', tests: [] };
  // With `harness = false` the program may be a test of its own, which takes no options.
  if (names.length === 0) {
    const { code, killedBy } = await context.execute({ ...call, argv: [program] });
    return killedBy
      ? undefined
      : { status: 'clean', tests: [{ titles: ['main'], status: code === 0 ? 'pass' : 'fail' }] };
  }

  let statuses = new Map<string, TestStatus>();
  if (env.NEXTEST_EXECUTION_MODE !== PROCESS_PER_TEST) {
    const report = context.newReportPath();
    const exit = await context.execute({ ...call, argv: [program, '--quiet', '--logfile', report] });
    if (exit.killedBy) return undefined;
    statuses = readLogfile(readReport(report), names);
  }
  // An abort takes every unfinished test with it, and other harnesses write no such log.
  for (const name of names.filter((each) => !statuses.has(each))) {
    const { code, stdout, killedBy } = await ask(context, [program, '--exact', name], call);
    if (killedBy) return undefined;
    const outcome = /^test result: ok\. 1 passed/m.test(stdout) ? 'pass' : /\b1 ignored/.test(stdout) ? 'skip' : 'fail';
    statuses.set(name, code === 0 ? outcome : 'fail');
    if (statuses.get(name) === 'fail') process.stdout.write(stdout);
  }
  return { status: 'clean', tests: names.map((name) => ({ titles: [name], status: statuses.get(name) ?? null })) };
}
