import { dirname, join, relative, resolve } from 'node:path';
import { z } from 'zod';
import type { TestStatus } from '../../../core/grading/contract.ts';
import type { ReportedFile } from '../../../core/grading/report.ts';
import { DOCTESTS } from '../../../core/grading/test-files.ts';
import { parseJson } from '../../../core/util/json.ts';
import { isSelected, isWithin } from '../../../grader/paths.ts';
import { ask, fromRoot, MAX_WORKERS, readReport, type RunContext, type Runner } from '../../../grader/runner.ts';
import { listedTests, readDoctests, readLogfile } from '../readers/libtest.ts';

const Target = z.object({
  kind: z.array(z.string()),
  name: z.string(),
  src_path: z.string(),
  test: z.boolean().default(true),
});
const Package = z.object({
  name: z.string(),
  version: z.string(),
  manifest_path: z.string(),
  targets: z.array(Target),
});
const Metadata = z.object({ packages: z.array(Package) });
const Artifact = z.object({
  target: Target,
  profile: z.object({ test: z.literal(true) }),
  filenames: z.array(z.string()),
  executable: z.string().nullish(),
});
const Message = z.object({ message: z.object({ level: z.literal('error'), rendered: z.string() }) });

/** One test program: a library's or a binary's unit tests, or a file in tests/. */
interface Unit {
  owner: z.infer<typeof Package>;
  root: string;
  selector: string[];
  /** The paths that its tests may be in. */
  sources: string[];
}

const env = { CARGO_BUILD_JOBS: String(MAX_WORKERS) };

export const cargoTest: Runner = {
  async run({ argv }, context) {
    const units = await selectUnits(argv, context);
    const selectors = new Map(units.map(({ selector }) => [selector.join(), selector]));
    const programs =
      units.length > 0
        ? await compile([...argv, ...(context.only ? [...selectors.values()].flat() : ['--tests'])], context)
        : undefined;
    context.compiled();
    const files: ReportedFile[] = [];
    for (const unit of units) {
      // Cargo stops at the first error, so the programs that it did not reach are built separately.
      const isLeftOut = !programs?.succeeded && !programs?.byRoot.has(unit.root);
      const alone = argv.filter((word) => !/^--(all|workspace|package=.*)$/.test(word));
      const built = isLeftOut
        ? await compile([...alone, `--package=${unit.owner.name}`, ...unit.selector], context)
        : programs;
      if (built?.killedBy) return { files, complete: false };
      const program = built?.byRoot.get(unit.root);
      // It needs a feature that is off.
      if (!program && built?.succeeded) continue;
      const result = program
        ? await runProgram(program, unit, context)
        : ({ status: 'unloaded', tests: [] } satisfies Partial<ReportedFile>);
      if (!result) return { files, complete: false };
      files.push({
        path: fromRoot(context, unit.root),
        sources: unit.sources.map((path) => fromRoot(context, path)),
        ...result,
      });
    }
    return { files, complete: true };
  },
};

async function selectUnits(argv: string[], context: RunContext): Promise<Unit[]> {
  const { stdout } = await ask(context, [argv[0] ?? 'cargo', 'metadata', '--no-deps', '--format-version=1']);
  const named = argv.flatMap((word) => /^--package=(.*)/.exec(word)?.[1] ?? []);
  const packages = parseJson(Metadata, stdout)?.packages.filter(
    ({ name }) => named.length === 0 || named.includes(name),
  );
  const units = (packages ?? []).flatMap((owner) =>
    owner.targets
      .filter(({ kind, test }) => test && !/^(example|bench|custom-build)$/.test(kind[0] ?? ''))
      .map(({ kind: [kind], name, src_path: root }) => ({
        owner,
        root,
        selector: kind === 'test' || kind === 'bin' ? [`--${kind}`, name] : ['--lib'],
      })),
  );
  // A file that is no program's root is a module, which any program in a folder above it may include.
  const includes = (root: string, path: string) =>
    !units.some((unit) => unit.root === path) && path.endsWith('.rs') && isWithin(path, dirname(root));
  return units
    .filter(
      ({ root }) =>
        isSelected(root, context.only) ||
        context.only?.some((path) => includes(root, path) || (isWithin(path, dirname(root)) && !path.endsWith('.rs'))),
    )
    .map((unit) => ({
      ...unit,
      sources: units.filter(({ root }) => dirname(root) === dirname(unit.root)).length > 2 ? [] : [dirname(unit.root)],
    }));
}

async function compile(argv: string[], context: RunContext) {
  const { stdout, code, killedBy } = await ask(context, [...argv, '--no-run', '--message-format=json'], { env });
  const byRoot = new Map<string, string>();
  for (const line of stdout.split('\n')) {
    process.stdout.write(parseJson(Message, line)?.message.rendered ?? '');
    const artifact = parseJson(Artifact, line);
    if (artifact) byRoot.set(artifact.target.src_path, artifact.executable ?? artifact.filenames[0] ?? '');
  }
  return { byRoot, succeeded: code === 0, killedBy };
}

/** Runs it as Cargo would. Undefined if it was killed. */
async function runProgram(
  program: string,
  { owner }: Unit,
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
    },
  };
  const listing = await ask(context, [program, '--list'], call);
  if (listing.killedBy) return undefined;
  const names = listedTests(listing.stdout);
  if (names.length === 0 && /^0 tests, \d+ benchmark/m.test(listing.stdout)) return { status: 'clean', tests: [] };

  const report = context.newReportPath();
  // With `harness = false` the program is a test of its own, and takes no options.
  const exit = await context.execute({
    ...call,
    argv: names.length > 0 ? [program, '--quiet', '--logfile', report] : [program],
  });
  if (exit.killedBy) return undefined;
  if (names.length === 0)
    return { status: 'clean', tests: [{ titles: ['main'], status: exit.code === 0 ? 'pass' : 'fail' }] };

  const statuses: Map<string, TestStatus> = readLogfile(readReport(report), names);
  // An abort takes every unfinished test with it.
  for (const name of names.filter((each) => !statuses.has(each))) {
    const alone = await ask(context, [program, '--exact', name], call);
    if (alone.killedBy) return undefined;
    statuses.set(
      name,
      alone.code !== 0
        ? 'fail'
        : /^test result: ok\. 1 passed/m.test(alone.stdout)
          ? 'pass'
          : /1 ignored/.test(alone.stdout)
            ? 'skip'
            : 'fail',
    );
  }
  return { status: 'clean', tests: names.map((name) => ({ titles: [name], status: statuses.get(name) ?? null })) };
}

const HOST = `${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-unknown-linux-gnu`;

/** Each doctest is a program to link, so only those in `targets` run. */
export const cargoDoc: Runner = {
  async run({ argv, targets }, context) {
    const files: ReportedFile[] = [];
    const paths = targets
      .map((target) => resolve(context.cwd, target))
      .filter((path) => isSelected(path, context.only) || context.only?.includes(path + DOCTESTS));
    for (const path of paths) {
      // Old versions name the file from its package, and new ones from the workspace.
      const name = relative(context.cwd, path).replace(/^.*\/(src\/)/, '$1');
      const { stdout, killedBy } = await ask(context, [...argv, '--doc', '--no-fail-fast', '--', name], {
        env,
        quiet: false,
      });
      if (killedBy) return { files, complete: false };
      const reported = readDoctests(stdout);
      const tests = reported.get(relative(context.cwd, path)) ?? reported.get(name);
      if (tests) files.push({ path: fromRoot(context, path) + DOCTESTS, status: 'clean', tests });
    }
    return { files, complete: true };
  },
};
