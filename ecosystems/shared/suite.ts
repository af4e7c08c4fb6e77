// Sorts a project's test files by how closely they are related to a pull request.
import { posix } from 'node:path';
import { classifyPath, isFixCode } from '../../core/domain/files/paths.ts';
import type { Scope } from '../../core/grading/scope.ts';
import { byDistance, collapsed, type Suite, type Unit } from '../../core/grading/suite.ts';
import { DOCTESTS } from '../../core/grading/test-files.ts';
import type { Recipe } from '../../core/image/recipe.ts';
import { escapePattern, unique, without } from '../../core/util/text.ts';
import { foldersAbove, isUnder } from '../../core/util/tree.ts';
import type { Ecosystem, Project } from '../ecosystem.ts';

/** A name that more test files than this mention is too common to say that the pull request touches them all. */
const MAX_READERS = 10;

export async function suiteOf(ecosystem: Ecosystem, project: Project, budgetSeconds: number): Promise<Suite> {
  const { merged, testFiles, fixFiles } = project;
  const sources = sourcesOf(ecosystem, project);
  const changed = testFiles.filter((path) => sources.includes(path));
  const readers = await readersOf(ecosystem, project);
  const named = unique([...changed, ...readers.certain]);
  const touched = named.length > 0 ? named : readers.likely;

  const subjects = new Set(fixFiles.filter(isFixCode).map(subjectOf));
  const isRelated = (path: string) => readers.likely.includes(path) || subjects.has(subjectOf(path));
  const units = ecosystem.testUnits?.(sources, merged.paths) ?? sources.map((path) => [path]);
  const isTouched = (unit: Unit) => unit.some((path) => touched.includes(path));
  const others = byDistance(
    units.filter((unit) => !isTouched(unit)),
    [...testFiles, ...fixFiles],
  );
  const related = others.filter((unit) => unit.some((path) => sources.includes(path) && isRelated(path)));
  const unrelated = without(others, related);

  const secondsFor = (unit: Unit) =>
    unit.reduce((all, path) => all + (ecosystem.isTestSource(path) ? ecosystem.leastSecondsFor(path) : 0), 0);
  let seconds = secondsFor(changed);
  const maxUnits = [...related, ...unrelated].filter((unit) => (seconds += secondsFor(unit)) <= budgetSeconds).length;
  return { touched: unique([...touched, ...units.filter(isTouched).flat()]).sort(), related, unrelated, maxUnits };
}

type TestSources = Pick<Ecosystem, 'isTestSource'>;

function sourcesOf(ecosystem: TestSources, { merged, testFiles }: Project): string[] {
  const isOnTestSide = (path: string) => classifyPath(path) === 'test' || testFiles.includes(path);
  return merged.paths.filter((path) => isOnTestSide(path) && ecosystem.isTestSource(path));
}

const stemOf = (name: string) => name.replace(/(?<=.)\..*/, '');

/** What a file is about: `slug` for `slug.js`, `test_slug.py`, `slug/index.js` and `SlugTest.java`. */
export function subjectOf(path: string): string {
  const stem = stemOf(posix.basename(path));
  const name = /^(?:index|mod|__init__)$/.test(stem) ? posix.basename(posix.dirname(path)) : stem;
  return name.replace(/^tests?[-_]|(?:[-_](?:tests?|spec)|Tests?|Spec)$/g, '').toLowerCase();
}

/** The test files that read the changed snapshots, fixtures and helpers: by their names, their text or their folder. */
export async function readersOf(ecosystem: TestSources, project: Project) {
  const sources = sourcesOf(ecosystem, project);
  const data = project.testFiles.filter((path) => !ecosystem.isTestSource(path));
  const holders = new Set(sources.flatMap(foldersAbove));
  const files = data.map((path) => {
    const folder = foldersAbove(path).find((each) => holders.has(each)) ?? '.';
    return { folder, parts: posix.relative(folder, path).split('/').reverse() };
  });
  const words = unique(files.flatMap(({ parts }) => parts.map(stemOf)));
  const mentions = await mentionsOf(words, sources, project);

  const certain: string[] = [];
  const likely: string[] = [];
  for (const { folder, parts } of files) {
    const beside = sources.filter((path) => isUnder(path, folder));
    const stems = parts.map(stemOf);
    // Snapshot tools name a file or a folder after the test file. insta adds the test's name after two underscores.
    const names = stems.flatMap((stem) => [stem, stem.replace(/(?<=.)__.+/, '')]);
    const owners = beside.filter((path) => names.includes(stemOf(posix.basename(path))));
    const mentioning = stems.map((stem) => mentions.get(stem) ?? []).find((paths) => paths.length > 0);
    certain.push(...owners);
    if (owners.length === 0 && !mentioning) likely.push(...beside);
    else (mentioning && mentioning.length <= MAX_READERS ? certain : likely).push(...(mentioning ?? []));
  }
  return { certain, likely: unique(likely) };
}

/** The test files that have each word as a part of a path or of a module's name. */
async function mentionsOf(words: readonly string[], sources: readonly string[], project: Project) {
  const patternOf = (names: readonly string[]) =>
    `(["'/.]|import |from )(${names.map(escapePattern).join('|')})(["'/. ]|$)`;
  const suffixes = words.length > 0 ? unique(sources.map((path) => posix.extname(path))).filter(Boolean) : [];
  const known = new Set(sources);
  const lines: { path: string; line: string }[] = [];
  for (const suffix of suffixes) {
    lines.push(...(await project.grep(patternOf(words), suffix)).filter(({ path }) => known.has(path)));
  }
  return new Map(
    words.map((word) => {
      const pattern = new RegExp(patternOf([word]));
      return [word, unique(lines.filter(({ line }) => pattern.test(line)).map(({ path }) => path))];
    }),
  );
}

/** Adds the tests that none of a recipe's commands can reach to what a scope leaves out. */
export function withUnreached(scope: Scope, ecosystem: Ecosystem, project: Project, recipe: Recipe): Scope {
  const sources = sourcesOf(ecosystem, project);
  const folders = recipe.testedPackages;
  const outside = folders ? sources.filter((path) => !folders.some((folder) => isUnder(path, folder))) : [];
  const doctests = (recipe.doctestsLeftOut ?? []).map((path) => path + DOCTESTS);
  if (outside.length + doctests.length === 0) return scope;
  const { slow = [], distant = [] } = scope.leftOut ?? {};
  const otherPackages = collapsed(outside, without(sources, outside));
  const level = scope.level === 'suite' ? 'partial' : scope.level;
  return { ...scope, level, leftOut: { slow, distant: [...distant, ...doctests], otherPackages } };
}
