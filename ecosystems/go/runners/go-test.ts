import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { ReportedFile, ReportedTest } from '../../../core/grading/report.ts';
import { captures, escapePattern } from '../../../core/util/text.ts';
import { isSelected } from '../../../grader/paths.ts';
import { ask, fromRoot, MAX_WORKERS, type RunContext, type Runner } from '../../../grader/runner.ts';
import { readGoTest, type GoPackage } from '../readers/go-test.ts';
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
    const together = folders.size > 0 ? await run([...argv, ...FLAGS, ...folders.keys()], context) : undefined;
    const files: ReportedFile[] = [];
    for (const [name, folder] of folders) {
      const path = fromRoot(context, folder);
      const sources = readdirSync(folder).flatMap((file) =>
        /_test\.go$|^testdata$/.test(file) ? [join(path, file)] : [],
      );
      const result = await settle(name, together?.packages.get(name), argv, context);
      if (!result) return { files, complete: false };
      files.push({ path, sources, ...result });
    }
    return { files, complete: true };
  },
  // Go's build cache would suit any commit, but it is large, and the image already has most of what other commits need.
  cacheFolders: () => [join(homedir(), '.cache/go-build')],
};

/** The folders of the selected packages that have tests, by import path. */
async function listPackages(argv: string[], targets: string[], context: RunContext): Promise<Map<string, string>> {
  const only = context.only?.map((path) => (path.endsWith('.go') ? dirname(path) : path)) ?? null;
  const format = '{{if or .TestGoFiles .XTestGoFiles .Error}}{{.ImportPath}} {{.Dir}}{{end}}';
  const tags = argv.filter((word) => word.startsWith('-tags='));
  const { stdout } = await ask(context, [argv[0] ?? 'go', 'list', '-e', ...tags, '-f', format, ...targets], { env });
  const listed = [...stdout.matchAll(/^(\S+) (\/.*)$/gm)].map(([, name = '', folder = '']) => [name, folder] as const);
  const isChosen = (folder: string) => isSelected(folder, context.only) || only?.includes(folder);
  return new Map(
    listed.filter(([, folder]) => isChosen(folder) && readdirSync(folder).some((file) => file.endsWith('_test.go'))),
  );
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

/** A package's results, from as many further runs as it takes. Undefined if one of them was killed. */
async function settle(name: string, first: GoPackage | undefined, argv: string[], context: RunContext) {
  // One package that cannot be loaded stops a run of several before it begins.
  const alone = first ? undefined : await run([...argv, ...FLAGS, name], context);
  if (alone?.killedBy) return undefined;
  let last = first ?? alone?.packages.get(name);
  if (!last || last.didNotBuild) return { status: 'unloaded', tests: [] as ReportedTest[] } as const;

  const tests = [...last.tests];
  const hasFailed = last.outcome !== 'pass' && last.outcome !== 'skip';
  const failedOutside = hasFailed && !tests.some(({ status }) => status === 'fail');
  if (hasFailed && last.stoppedEarly && tests.length > 0) {
    const listing = await ask(context, [...argv, '-vet=off', '-list=.', name], { env });
    const all = captures(listing.stdout, /^((?:Test|Example|Fuzz)\S*)$/gm);
    for (let crashes = 0; last?.stoppedEarly && last.tests.length > 0 && crashes < MAX_CRASHES; crashes++) {
      const left = all.filter((test) => !tests.some(({ titles }) => titles[0] === test));
      if (left.length === 0) break;
      const next = await run([...argv, ...FLAGS, `-run=^(${left.map(escapePattern).join('|')})$`, name], context);
      if (next.killedBy) return undefined;
      last = next.packages.get(name);
      tests.push(...(last?.tests ?? []));
    }
  }
  return { status: failedOutside ? 'failed' : 'clean', tests } as const;
}
