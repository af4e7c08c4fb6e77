import { readFileSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import type { ReportedFile } from '../core/grading/report.ts';
import type { TestCommand } from '../core/image/recipe.ts';
import { MAX_REPORT_BYTES, type Call, type Exit } from './supervisor.ts';

/** The container may see all of the host's cores, but has the use of few. */
export const MAX_WORKERS = 2;

/** Drives one test runner. Each is in its ecosystem's `runners/`, and is registered in `ecosystems/runners.ts`. */
export interface Runner {
  /**
   * Runs the command with no bail, coverage, watching or snapshot writing, whatever the project's configuration says.
   * It may start any number of processes. It must not throw because of anything that the project does.
   */
  run(command: TestCommand, context: RunContext): Promise<Report>;
  /**
   * After a run, the folders outside the repository that hold what it compiled, and nothing that depends on results.
   */
  cacheFolders?(cwd: string): string[];
  /** After a run, whether each entry of those folders is found by all that it was compiled from. */
  isCacheForAnyState?(cwd: string): boolean;
  ownFolders?(cwd: string): OwnFolder[];
}

/** A folder outside the repository in which a runner rewrites the image's files, so that the tests' user must own it. */
export interface OwnFolder {
  folder: string;
  /** The names of the folders in it that hold installed packages. */
  except: string[];
}

/** All paths are absolute. */
export interface RunContext {
  root: string;
  cwd: string;
  /** Files and folders under `cwd` to narrow to, or null for all. Some may not exist, or may not be tests. */
  only: string[] | null;
  /** How far the clock is moved, for a runner whose programs do not ask the C library for the time. */
  secondsAhead?: number;
  /** The path of a file that is bundled with the grader. */
  bundled(name: string): string;
  /** A path that does not exist yet, outside the repository. */
  newReportPath(): string;
  /** Says that the test programs are built and that none has run, so that a repeat can start from here. */
  compiled(): void;
  /**
   * Runs a program with the command's variables, by default in `cwd`. Once the job has passed a limit, it starts
   * nothing.
   */
  execute(call: Pick<Call, 'argv'> & Partial<Call>): Promise<Exit>;
}

export interface Report {
  files: ReportedFile[];
  /** Whether every selected file was run. */
  complete: boolean;
}

/** Runs a program for what it prints, which stays out of the log. */
export async function ask(
  context: RunContext,
  argv: string[],
  rest: Partial<Call> = {},
): Promise<Exit & { stdout: string }> {
  const chunks: Buffer[] = [];
  const exit = await context.execute({ argv, quiet: true, ...rest, onStdout: (chunk) => chunks.push(chunk) });
  return { ...exit, stdout: Buffer.concat(chunks).toString() };
}

/** Runs a program, and reads its standard error together with its output. Both also go to the log. */
export function watch(context: RunContext, argv: string[], rest: Partial<Call> = {}) {
  return ask(context, ['bash', '-c', 'exec "$@" 2>&1', '-', ...argv], { ...rest, quiet: false });
}

/** A report's text, which is empty if the program wrote none. */
export function readReport(path: string): string {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return size > 0 && size <= MAX_REPORT_BYTES ? readFileSync(path, 'utf8') : '';
}

/** A path as reports give it, from the repository's root. */
export function fromRoot({ root }: RunContext, path: string): string {
  return relative(root, path) || '.';
}
