// Which file a test lives in, so that no solution can rewrite it.
import { posix } from 'node:path';
import type { Recipe } from '../image/recipe.ts';
import { unique } from '../util/text.ts';
import type { GraderJob, RunResult } from './contract.ts';
import { changedDoctests } from './doctests.ts';

/** Ends the id of a Rust file's doctests, so that one which the fix brings never passes for a flip of that file. */
export const DOCTESTS = ' (doctests)';

interface Place {
  path: string;
  /** `inline` is a Rust unit test, which the grader always puts back. */
  kind: 'test' | 'doctest' | 'inline';
  title: string;
}

function placeOf(id: string): Place {
  const [file = '', ...titles] = id.split(' > ');
  const title = titles.at(-1) ?? '';
  if (file.endsWith(DOCTESTS)) return { path: file.slice(0, -DOCTESTS.length), kind: 'doctest', title };
  if (file.endsWith('.rs')) return { path: file, kind: 'inline', title };
  // pytest names a doctest by the dotted path of what it documents.
  const module = /([^/]+?)(?:\/__init__)?\.py$/.exec(file)?.[1];
  const isDoctest =
    module !== undefined && !title.includes('[') && !/^test[^.]*$/.test(title) && title.split('.').includes(module);
  return { path: file, kind: isDoctest ? 'doctest' : 'test', title };
}

const PRODUCT_FOLDER = /^(?:src|lib|bin)\//;

export function filesOfTests(ids: readonly string[], { tests }: Recipe): NonNullable<GraderJob['listedFiles']> {
  const places = ids.map(placeOf);
  const ofKind = (wanted: Place['kind']) => unique(places.flatMap(({ kind, path }) => (kind === wanted ? path : [])));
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
  const places = runs.flatMap(({ files }) => files.map(({ id }) => placeOf(id)));
  return unique(places.flatMap(({ kind, path }) => (kind === 'inline' ? [] : path)));
}

/**
 * A run without the tests that the reference patch writes itself. A solution must be free to change those files, so it
 * could rewrite such a test. A doctest that the fix leaves as it was stays, as the grader puts it back.
 */
export function withoutTestsOfFix(run: RunResult, fixed: ReadonlyMap<string, FixedFile>): RunResult {
  const files = run.files.flatMap((file) => {
    const { path, kind } = placeOf(file.id);
    const versions = fixed.get(path);
    if (!versions || kind === 'inline') return [file];
    const changed = changedDoctests(path, versions.before, versions.after);
    const isKept = (place: Place) =>
      place.kind === 'doctest' && !changed.some((name) => name === '' || place.title.split(/\W+/).includes(name));
    const tests = file.tests.filter(({ id }) => isKept(placeOf(id)));
    return tests.length > 0 ? [{ ...file, tests }] : [];
  });
  return { ...run, files };
}
