// The packages of a repository that can get synthetic bugs.
import { classifyPath } from '../../../core/domain/files/paths.ts';
import { mayGetBugs } from '../../../core/domain/synthetic/files.ts';
import { foldersAbove, isUnder, type Tree } from '../../../core/util/tree.ts';
import { posix } from 'node:path';
import type { Ecosystem } from '../../ecosystem.ts';
import { subjectOf } from '../suite.ts';
import type { MutationRules } from './rules.ts';

/** A source file that may get bugs. */
export interface Target {
  path: string;
  /** Of its package. */
  folder: string;
  ecosystem: Ecosystem;
  rules: MutationRules;
}

/** A recipe is derived for some tests, and one of these will load. */
const SAMPLE_TESTS = 3;

function testsOf(ecosystem: Ecosystem, { paths }: Tree): string[] {
  return paths.filter((path) => classifyPath(path) === 'test' && ecosystem.isTestSource(path));
}

/** The source files that a build system covers, in the languages in which the repository has tests. */
export function targetsIn(tree: Tree, ecosystems: readonly Ecosystem[]): Target[] {
  const sources = tree.paths.filter(mayGetBugs);
  return ecosystems.flatMap((ecosystem) => {
    const { manifests, needsNoManifest, inlineTestFiles } = ecosystem.files;
    if (!ecosystem.mutation || (!inlineTestFiles && testsOf(ecosystem, tree).length === 0)) return [];
    const isManifest = (path: string) =>
      [posix.basename(path), `*${posix.extname(path)}`].some((name) => manifests.includes(name));
    const packages = new Set([
      ...tree.paths.filter(isManifest).map((path) => posix.dirname(path)),
      ...(needsNoManifest ? ['.'] : []),
    ]);
    return sources.flatMap((path) => {
      const rules = ecosystem.mutation?.find(({ files }) => files.test(path));
      const folder = foldersAbove(path).find((each) => packages.has(each));
      return rules && folder ? [{ path, folder, ecosystem, rules }] : [];
    });
  });
}

/** A few test files that stand for a package's suite. Those that are named after one of its sources come first. */
export function sampleTestsOf(tree: Tree, targets: readonly Target[]): string[] {
  const [first] = targets;
  if (!first) return [];
  const all = testsOf(first.ecosystem, tree);
  const own = all.filter((path) => isUnder(path, first.folder));
  const subjects = new Set(targets.map(({ path }) => subjectOf(path)));
  const rank = (path: string) => Number(!subjects.has(subjectOf(path))) * 100 + foldersAbove(path).length;
  const tests = own.length > 0 || first.ecosystem.files.inlineTestFiles ? own : all;
  return tests.toSorted((a, b) => rank(a) - rank(b)).slice(0, SAMPLE_TESTS);
}
