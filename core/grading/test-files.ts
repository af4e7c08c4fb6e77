// Which file a test lives in, so that no solution can rewrite it.
import { posix } from 'node:path';
import { FILE_RULES } from '../../ecosystems/files.ts';
import type { Recipe } from '../image/recipe.ts';
import { unique } from '../util/text.ts';
import type { GraderJob, RunResult } from './contract.ts';
import { changedDoctests } from './doctests.ts';

/**
 * A runner may add this to a file's id to report its doctests apart. A new doctest is then not taken for a fixed test.
 */
export const DOCTESTS = ' (doctests)';

interface TestLocation {
  path: string;
  /** `inline` is a unit test inside a source file, which the grader always restores. */
  kind: 'test' | 'doctest' | 'inline';
  title: string;
}

function locationOf(id: string): TestLocation {
  const [file = '', ...titles] = id.split(' > ');
  const title = titles.at(-1) ?? '';
  if (file.endsWith(DOCTESTS)) return { path: file.slice(0, -DOCTESTS.length), kind: 'doctest', title };
  if (FILE_RULES.some(({ inlineTestFiles }) => inlineTestFiles?.test(file)))
    return { path: file, kind: 'inline', title };
  const isDoctest = FILE_RULES.some(({ doctests }) => doctests?.isDoctest?.(file, title));
  return { path: file, kind: isDoctest ? 'doctest' : 'test', title };
}

const PRODUCT_FOLDER = /^(?:src|lib|bin)\//;

export function filesOfTests(ids: readonly string[], { tests }: Recipe): NonNullable<GraderJob['listedFiles']> {
  const locations = ids.map(locationOf);
  const ofKind = (wanted: TestLocation['kind']) =>
    unique(locations.flatMap(({ kind, path }) => (kind === wanted ? path : [])));
  // Where a whole command is one test, the scripts that it names are that test.
  const scripts = tests
    .filter(({ runner }) => runner === 'exit-status')
    .flatMap(({ argv, targets, cwd }) =>
      [...argv, ...targets]
        .map((word) => posix.normalize(word))
        .flatMap((word) => (PRODUCT_FOLDER.test(word) ? [] : posix.join(cwd, word))),
    );
  return { tests: unique([...ofKind('test'), ...scripts]), doctests: ofKind('doctest') };
}

export interface FixedFile {
  before: string;
  after: string;
}

/** The paths of the files in which these runs have tests that the grader would not put back if the fix changed them. */
export function filesWithTests(runs: readonly RunResult[]): string[] {
  const locations = runs.flatMap(({ files }) => files.map(({ id }) => locationOf(id)));
  return unique(locations.flatMap(({ kind, path }) => (kind === 'inline' ? [] : path)));
}

/**
 * A run without the tests that the reference patch writes itself. A solution must be free to change those files, so it
 * could rewrite such a test. A doctest that the fix leaves as it was stays, as the grader puts it back.
 */
export function withoutTestsOfFix(run: RunResult, fixed: ReadonlyMap<string, FixedFile>): RunResult {
  const files = run.files.flatMap((file) => {
    const { path, kind } = locationOf(file.id);
    const versions = fixed.get(path);
    if (!versions || kind === 'inline') return [file];
    const changed = changedDoctests(path, versions.before, versions.after);
    const isKept = (location: TestLocation) =>
      location.kind === 'doctest' && !changed.some((name) => name === '' || location.title.split(/\W+/).includes(name));
    const tests = file.tests.filter(({ id }) => isKept(locationOf(id)));
    return tests.length > 0 ? [{ ...file, tests }] : [];
  });
  return { ...run, files };
}
