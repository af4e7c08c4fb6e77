// What the runners for C and C++ share: a test program gives a result for each case if its framework can.
import { readFileSync, statSync } from 'node:fs';
import type { TestStatus } from '../../../core/grading/contract.ts';
import type { ReportedFile, ReportedTest } from '../../../core/grading/report.ts';
import { isSelected } from '../../../grader/paths.ts';
import { ask, fromRoot, readReport, type Report, type RunContext } from '../../../grader/runner.ts';
import type { Call, Exit } from '../../../grader/supervisor.ts';
import { FRAMEWORKS, type Framework } from '../readers/native-frameworks.ts';

/** A test program or script, with all the tests that the build system declares for it. */
export interface Unit {
  /** Absolute. The first is its id. */
  sources: string[];
  /** Brings it up to date. */
  build?(): Promise<Exit>;
  /** How to start it directly, where it is a program. */
  program?: Pick<Call, 'argv'> & Partial<Call>;
  /** Its results as the build system gives them. Undefined if it was killed. */
  runWhole(): Promise<ReportedTest[] | undefined>;
}

export async function runUnits(units: readonly Unit[], context: RunContext): Promise<Report> {
  const files: ReportedFile[] = [];
  for (const unit of units) {
    const sources = unit.sources.map((path) => fromRoot(context, path));
    const result = await runUnit(unit, context);
    if (!result) return { files, complete: false };
    files.push({ path: sources[0] ?? '.', sources, ...result });
  }
  return { files, complete: true };
}

/** Those that are built from the selected files; or all, if none is, as when only data or a helper changed. */
export function selectUnits<T extends Pick<Unit, 'sources'>>(units: readonly T[], { only }: RunContext): readonly T[] {
  const selected = units.filter(({ sources }) => sources.some((path) => isSelected(path, only)));
  const isNew = (path: string) => /\.(c|cc|cpp|cxx)$/.test(path) || !statSync(path, { throwIfNoEntry: false });
  return selected.length > 0 || only?.every(isNew) ? selected : units;
}

export function byExitStatus(title: string, { code, killedBy }: Exit): ReportedTest[] | undefined {
  // 77 is the status by which Automake and Meson tests say that they were skipped.
  return killedBy ? undefined : [{ titles: [title], status: code === 0 ? 'pass' : code === 77 ? 'skip' : 'fail' }];
}

type Result = Pick<ReportedFile, 'status' | 'tests'>;

async function runUnit(unit: Unit, context: RunContext): Promise<Result | undefined> {
  const built = await unit.build?.();
  if (built?.killedBy) return undefined;
  context.compiled();
  // The program from the base is still there, and must not be run in its place.
  if (built && built.code !== 0) return { status: 'unloaded', tests: [] };
  const framework = unit.program && frameworkOf(unit.program.argv[0] ?? '');
  const byCase = framework && unit.program && (await runCases(framework, unit.program, context));
  if (byCase === 'killed') return undefined;
  if (byCase) return byCase;
  const tests = await unit.runWhole();
  return tests && { status: 'clean', tests };
}

const MAX_PROGRAM_BYTES = 2 ** 30;

function frameworkOf(program: string): Framework | undefined {
  const found = statSync(program, { throwIfNoEntry: false });
  const bytes = found?.isFile() && found.size < MAX_PROGRAM_BYTES ? readFileSync(program) : Buffer.alloc(0);
  if (bytes.toString('latin1', 1, 4) !== 'ELF') return undefined;
  // Linked as a shared library, GoogleTest leaves only its symbols in the program.
  return (
    FRAMEWORKS.find(({ marker }) => bytes.includes(marker)) ??
    (bytes.includes('MakeAndRegisterTestInfo') ? FRAMEWORKS[0] : undefined)
  );
}

/** Undefined if the program lists no cases, as when it has a `main` of its own that takes no options. */
async function runCases(framework: Framework, call: NonNullable<Unit['program']>, context: RunContext) {
  const listing = await ask(context, [...call.argv, ...framework.list], {
    cwd: call.cwd ?? context.cwd,
    env: call.env,
  });
  if (listing.killedBy) return 'killed';
  const names = framework.namesIn(listing.stdout);
  if (names.length === 0) return undefined;

  async function run(options: string[]) {
    const report = `${context.newReportPath()}.xml`;
    const exit = await context.execute({ ...call, argv: [...call.argv, ...options, ...framework.reportTo(report)] });
    return { ...exit, statuses: new Map(framework.read(readReport(report))) };
  }
  const together = await run([]);
  if (together.killedBy) return 'killed';
  const statuses: Map<string, TestStatus> = together.statuses;
  // A crash ends the program, often with no report at all.
  for (const name of together.code === 0 && statuses.size > 0 ? [] : names.filter((each) => !statuses.has(each))) {
    const alone = await run(framework.only(name));
    if (alone.killedBy) return 'killed';
    statuses.set(name, alone.statuses.get(name) ?? (alone.code === 0 ? 'skip' : 'fail'));
  }
  const failedOutside = together.code !== 0 && ![...statuses.values()].includes('fail');
  const tests = [...statuses].map(([name, status]) => ({ titles: [name], status }));
  return { status: failedOutside ? 'failed' : 'clean', tests } satisfies Result;
}
