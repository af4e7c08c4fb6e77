import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { ReportedFile, ReportedTest } from '../../../core/grading/report.ts';
import { captures, escapePattern } from '../../../core/util/text.ts';
import { isSelected } from '../../../grader/paths.ts';
import { ask, fromRoot, MAX_WORKERS, type RunContext, type Runner } from '../../../grader/runner.ts';
import { readGoTest, type GoPackage } from '../readers/go-test.ts';
import { frameworkOf, withSpecs, type Framework } from './frameworks.ts';
import { clockOptions } from './go-clock.ts';

const env = { GOPROXY: 'off' };
// With -count, no result comes from the cache.
const FLAGS = ['-json', '-vet=off', '-count=1', `-p=${MAX_WORKERS}`];
const MAX_CRASHES = 25;

export const goTest: Runner = {
  async run(command, context) {
    const { targets } = command;
    const argv = [...command.argv, ...(await clockOptions(command.argv, context))];
    const folders = await listPackages(argv, targets, context);
    const frameworks = new Map([...folders].map(([name, folder]) => [name, frameworkOf(testSourcesIn(folder))]));
    // A framework's options would be refused by the other packages.
    const plain = [...folders.keys()].filter((name) => !frameworks.get(name));
    const together = plain.length > 0 ? await run([...argv, ...FLAGS, ...plain], context) : undefined;
    const files: ReportedFile[] = [];
    for (const [name, folder] of folders) {
      const path = fromRoot(context, folder);
      const sources = readdirSync(folder).flatMap((file) =>
        /_test\.go$|^testdata$/.test(file) ? [join(path, file)] : [],
      );
      const result = await settle(
        { name, argv, framework: frameworks.get(name) },
        together?.packages.get(name),
        context,
      );
      if (!result) return { files, complete: false };
      files.push({ path, sources, ...result });
    }
    return { files, complete: true };
  },
  // Go's build cache would suit any commit, but it is large, and the image already has most of what other commits need.
  cacheFolders: () => [join(homedir(), '.cache/go-build')],
};

const testSourcesIn = (folder: string) =>
  readdirSync(folder).flatMap((file) => (file.endsWith('_test.go') ? join(folder, file) : []));

/** In GOPATH, the repository is reached through a link. A package that a patch adds has no folder before that. */
const realFolder = (folder: string) => (existsSync(folder) ? realpathSync(folder) : '');

/** The folders of the selected packages that have tests, by import path. */
async function listPackages(argv: string[], targets: string[], context: RunContext): Promise<Map<string, string>> {
  const only = context.only?.map((path) => (path.endsWith('.go') ? dirname(path) : path)) ?? null;
  const format = '{{if or .TestGoFiles .XTestGoFiles .Error}}{{.ImportPath}} {{.Dir}}{{end}}';
  const tags = argv.filter((word) => word.startsWith('-tags='));
  const { stdout } = await ask(context, [argv[0] ?? 'go', 'list', '-e', ...tags, '-f', format, ...targets], { env });
  const listed = [...stdout.matchAll(/^(\S+) (\/.*)$/gm)].map(
    ([, name = '', folder = '']) => [name, realFolder(folder)] as const,
  );
  const isChosen = (folder: string) => isSelected(folder, context.only) || only?.includes(folder);
  return new Map(listed.filter(([, folder]) => folder && isChosen(folder) && testSourcesIn(folder).length > 0));
}

async function run(argv: string[], context: RunContext) {
  const { stdout, killedBy } = await ask(context, argv, { env });
  const { packages, text } = readGoTest(stdout);
  process.stdout.write(text);
  // If the run was killed, a test that was still running would look as if it had failed.
  const finished = [...packages].filter(
    ([, { outcome, didNotBuild }]) => !killedBy || outcome !== undefined || didNotBuild,
  );
  return { packages: new Map(finished), killedBy };
}

interface Package {
  name: string;
  argv: string[];
  framework: Framework | undefined;
}

async function runAlone(
  target: Package,
  options: string[],
  context: RunContext,
): Promise<{ result?: GoPackage; isKilled: boolean }> {
  const { name, argv, framework } = target;
  const report = framework ? context.newReportPath() : '';
  const { packages, killedBy } = await run(
    [...argv, ...FLAGS, ...options, name, ...(framework?.options(report) ?? [])],
    context,
  );
  const result = packages.get(name);
  if (killedBy || !result || !framework) return { result, isKilled: killedBy !== undefined };
  // The file that imports the framework may be one that is not built.
  const isRefused = result.printed.some(({ text }) => /^flag provided but not defined: -(ginkgo|gocheck)/.test(text));
  if (isRefused) return runAlone({ ...target, framework: undefined }, options, context);
  return { result: { ...result, tests: withSpecs(result, framework, report) }, isKilled: false };
}

/** Without the parallel tests that another one's crash took along, unless no other is there to blame. */
function testsWithResults({ tests, interrupted }: GoPackage): ReportedTest[] {
  const others = tests.filter(({ titles: [name = ''] }) => !interrupted.has(name));
  return others.length > 0 ? others : tests;
}

/** A package's results, from as many further runs as it takes. Undefined if one of them was killed. */
async function settle(target: Package, first: GoPackage | undefined, context: RunContext) {
  // One package that cannot be loaded stops a run of several before it begins.
  const alone = first ? undefined : await runAlone(target, [], context);
  if (alone?.isKilled) return undefined;
  let last = first ?? alone?.result;
  if (!last || last.didNotBuild) return { status: 'unloaded', tests: [] as ReportedTest[] } as const;

  const tests = [...testsWithResults(last)];
  const hasFailed = last.outcome !== 'pass' && last.outcome !== 'skip';
  const failedOutside = hasFailed && !last.tests.some(({ status }) => status === 'fail');
  if (hasFailed && last.stoppedEarly && tests.length > 0) {
    const listing = await ask(context, [...target.argv, '-vet=off', '-list=.', target.name], { env });
    const all = captures(listing.stdout, /^((?:Test|Example|Fuzz)\S*)$/gm);
    for (let crashes = 0; last?.stoppedEarly && last.tests.length > 0 && crashes < MAX_CRASHES; crashes++) {
      const left = all.filter((test) => !tests.some(({ titles }) => titles[0] === test));
      if (left.length === 0) break;
      const next = await runAlone(target, [`-run=^(${left.map(escapePattern).join('|')})$`], context);
      if (next.isKilled) return undefined;
      last = next.result;
      tests.push(...(last ? testsWithResults(last) : []));
    }
  }
  return { status: failedOutside ? 'failed' : 'clean', tests } as const;
}
