import { dirname, relative, resolve } from 'node:path';
import { z } from 'zod';
import type { ReportedFile } from '../../../core/grading/report.ts';
import { DOCTESTS } from '../../../core/grading/test-files.ts';
import { parseJson } from '../../../core/util/json.ts';
import { without } from '../../../core/util/text.ts';
import { isSelected, isWithin } from '../../../grader/paths.ts';
import { ask, fromRoot, MAX_WORKERS, type RunContext, type Runner } from '../../../grader/runner.ts';
import { isRustSource } from '../files.ts';
import { readDoctests } from '../readers/libtest.ts';
import { featuresIn, isGatedOn, withFeaturesOf } from './features.ts';
import { runProgram } from './test-program.ts';

const Target = z.object({
  kind: z.array(z.string()),
  name: z.string(),
  src_path: z.string(),
  test: z.boolean().default(true),
});
const Package = z.object({
  id: z.string(),
  name: z.string(),
  version: z.string(),
  manifest_path: z.string(),
  targets: z.array(Target),
  features: z.record(z.string(), z.unknown()),
  dependencies: z.array(z.object({ name: z.string(), rename: z.string().nullish() })),
});
type Package = z.infer<typeof Package>;
const Metadata = z.object({ packages: z.array(Package) });
const Artifact = z.object({
  target: Target,
  package_id: z.string(),
  profile: z.object({ test: z.boolean() }),
  filenames: z.array(z.string()),
  executable: z.string().nullish(),
});
const BuildScript = z.object({
  package_id: z.string(),
  out_dir: z.string(),
  env: z.array(z.tuple([z.string(), z.string()])),
});
const Message = z.object({ message: z.object({ level: z.literal('error'), rendered: z.string() }) });

/** One test program: a library's or a binary's unit tests, or a file in tests/. */
interface Unit {
  owner: Package;
  root: string;
  selector: string[];
  /** The paths that its tests may be in. */
  sources: string[];
}

const env = { CARGO_BUILD_JOBS: String(MAX_WORKERS) };

export const cargoTest: Runner = {
  async run(command, context) {
    const metadata = await ask(context, [command.argv[0] ?? 'cargo', 'metadata', '--no-deps', '--format-version=1']);
    const packages = parseJson(Metadata, metadata.stdout)?.packages ?? [];
    const argv = withFeaturesOf(packages, command.argv);
    const units = selectUnits(packages, argv, context);
    const selectors = new Map(units.map(({ selector }) => [selector.join(), selector]));
    const programs =
      units.length > 0
        ? await compile([...argv, ...(context.only ? [...selectors.values()].flat() : ['--tests'])], context)
        : undefined;
    context.compiled();
    const files: ReportedFile[] = [];
    const absent = without(featuresIn(command.argv), featuresIn(argv));
    for (const unit of units) {
      const place = {
        path: fromRoot(context, unit.root),
        sources: unit.sources.map((path) => fromRoot(context, path)),
      };
      // Its gated tests would vanish, but they cannot be built until there is such a feature.
      if (isGatedOn(absent, unit.root)) {
        files.push({ ...place, status: 'unloaded', tests: [] });
        continue;
      }
      // Cargo stops at the first error, so the programs that it did not reach are built separately.
      const isLeftOut = !programs?.succeeded && !programs?.byRoot.has(unit.root);
      const alone = withFeaturesOf([unit.owner], argv).filter(
        (word) => !/^--(all|workspace|(package|exclude)=.*)$/.test(word),
      );
      const built = isLeftOut
        ? await compile([...alone, `--package=${unit.owner.name}`, ...unit.selector], context)
        : programs;
      if (built?.killedBy) return { files, complete: false };
      const program = built?.byRoot.get(unit.root);
      // It needs a feature that is off.
      if (!program && built?.succeeded) continue;
      const result = program
        ? await runProgram(
            { path: program, owner: unit.owner, env: { ...built?.variables.get(unit.owner.id), ...command.env } },
            context,
          )
        : ({ status: 'unloaded', tests: [] } satisfies Partial<ReportedFile>);
      if (!result) return { files, complete: false };
      files.push({ ...place, ...result });
    }
    return { files, complete: true };
  },
};

function selectUnits(all: Package[], argv: string[], context: RunContext): Unit[] {
  const named = argv.flatMap((word) => /^--package=(.*)/.exec(word)?.[1] ?? []);
  const packages = all.filter(
    ({ name }) => (named.length === 0 || named.includes(name)) && !argv.includes(`--exclude=${name}`),
  );
  const units = packages.flatMap((owner) =>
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
    !units.some((unit) => unit.root === path) && isRustSource(path) && isWithin(path, dirname(root));
  return units
    .filter(
      ({ root }) =>
        isSelected(root, context.only) ||
        context.only?.some((path) => includes(root, path) || (isWithin(path, dirname(root)) && !isRustSource(path))),
    )
    .map((unit) => ({
      ...unit,
      sources: units.filter(({ root }) => dirname(root) === dirname(unit.root)).length > 2 ? [] : [dirname(unit.root)],
    }));
}

async function compile(argv: string[], context: RunContext) {
  const { stdout, code, killedBy } = await ask(context, [...argv, '--no-run', '--message-format=json'], { env });
  const byRoot = new Map<string, string>();
  const variables = new Map<string, Record<string, string>>();
  const give = (id: string, more: Record<string, string>) => variables.set(id, { ...variables.get(id), ...more });
  for (const line of stdout.split('\n')) {
    process.stdout.write(parseJson(Message, line)?.message.rendered ?? '');
    const artifact = parseJson(Artifact, line);
    const program = artifact?.executable ?? artifact?.filenames[0] ?? '';
    if (artifact?.profile.test) byRoot.set(artifact.target.src_path, program);
    else if (artifact?.target.kind[0] === 'bin')
      give(artifact.package_id, { [`CARGO_BIN_EXE_${artifact.target.name}`]: program });
    const script = parseJson(BuildScript, line);
    if (script) give(script.package_id, { OUT_DIR: script.out_dir, ...Object.fromEntries(script.env) });
  }
  return { byRoot, variables, succeeded: code === 0, killedBy };
}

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
