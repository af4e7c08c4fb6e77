import { posix } from 'node:path';
import { WORKDIR, type Evidence } from '../../../core/image/recipe.ts';
import { abridged, oneLine, unique } from '../../../core/util/text.ts';
import { isUnder, type Tree } from '../../../core/util/tree.ts';
import { isCi } from './definitions.ts';
import { describeJob, readJobs, SPECIAL, type CiCommand, type CiJob } from './jobs.ts';

export { optionValues } from './called.ts';

/** How CI runs the tests, as far as it holds in an image with no network and no services. */
export interface TestCall extends CiCommand {
  /** All commands of its job. */
  job: CiCommand[];
  /** Its job and file, for people to read. */
  source: string;
  systemPackages: string[];
  evidence: Evidence[];
}

/** Variables that configure CI's own machine, or a tool that the recipe configures. */
const FOR_THE_MACHINE = new RegExp(
  '^(CC|CXX|\\w*FLAGS|CI|HOME|SHELL|TERM)$|^(CARGO|RUST|PIP|UV|GO|CGO|MAVEN|GRADLE|JAVA|JDK|LD|TOX|NODE|NPM|PYTHON|PYTEST|GITHUB|CMAKE|CTEST)' +
    '|PATH|_BIN$|DIR|TOKEN|SECRET|PASSWORD|KEY|COLOU?R|COV|PROXY|URL|HOST|VERSION|LANG|LC_',
  'i',
);

/**
 * CI also installs compilers, emulators and tools for docs. If a build does need one of those, its log names it and a
 * repair adds it.
 */
const LIBRARY = /^(?!.*(clang|llvm|gcc|stdc\+\+|c\+\+|libc6|lib32|python|cross|boost-all))[a-z0-9][a-z0-9+.-]+-dev$/;

/** The most ordinary call of the tests in CI: on Linux, and with no sanitizer or other special set-up. */
export async function findTestCall(tree: Tree, isTest: (command: CiCommand) => boolean): Promise<TestCall | undefined> {
  const calls = (await readJobs(tree)).flatMap((job) =>
    job.commands.filter(isTest).map((command) => ({ job, command })),
  );
  const penalty = ({ job, command }: { job: CiJob; command: CiCommand }) =>
    (isCi(job) ? 0 : 8) +
    (job.kind === 'actions' ? 0 : 4) +
    (job.sidecars.some(({ hosts }) => hosts !== undefined) ? 2 : 0) +
    (command.callers ? 1 : 0);
  const [plainest] = calls
    .filter(
      ({ job, command: { callers, words, env } }) =>
        !SPECIAL.test(JSON.stringify([job.source, job.name, callers, words, env])),
    )
    .sort((a, b) => penalty(a) - penalty(b));
  if (!plainest) return undefined;

  const { job, command } = plainest;
  const systemPackages = aptPackages(job.commands).filter((name) => LIBRARY.test(name));
  const variables = Object.entries(projectVariables(command.env));
  const env = Object.fromEntries(variables.filter(([, value]) => !isMadeByCi(value, tree)));
  const source = describeJob(job);
  const found = {
    'tests in CI': oneLine(command.words.join(' '), 200),
    'system packages': abridged(systemPackages),
    variables: abridged(Object.keys(env)),
  };
  return {
    ...command,
    env,
    source,
    job: job.commands,
    systemPackages,
    evidence: Object.entries(found).flatMap(([choice, value]) => (value ? [{ choice, value, source }] : [])),
  };
}

/** Other values that start with a slash may be the path of an address. */
const INSTALLED_BY_HAND = /^(?!\/usr\/(?!local\/)).*\/(opt|home|share|lib|include|bin)(\/|$)/;
const BUILD_OUTPUT = /^(_?build|target|dist|out|bin)$/;

/** Whether a value names a folder that only another step of the job fills, as with a library that it builds. */
function isMadeByCi(value: string, { paths }: Tree): boolean {
  if (!/^\/\S*$/.test(value)) return false;
  if (!isUnder(value, WORKDIR)) return INSTALLED_BY_HAND.test(value);
  const [top = ''] = posix.relative(WORKDIR, value).split('/');
  return top !== '' && !BUILD_OUTPUT.test(top) && !paths.some((path) => isUnder(path, top));
}

export function aptPackages(commands: readonly CiCommand[]): string[] {
  const installs = commands.filter(({ words }) => /^apt(-get)?$/.test(words[0] ?? '') && words.includes('install'));
  const named = installs.flatMap(({ words }) => words.slice(words.indexOf('install') + 1));
  return unique(named.filter((word) => /^[a-z0-9][a-z0-9+.-]+$/.test(word)));
}

export function projectVariables(env: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) => /^[A-Za-z_]\w*$/.test(name) && !FOR_THE_MACHINE.test(name) && value !== '',
    ),
  );
}
