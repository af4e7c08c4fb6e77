/** A tiny project for one build tool, with a pull request that makes `twice` double and not add two. */
export interface Example {
  language: string;
  files: Record<string, string>;
  /** What the pull request writes. */
  change: Record<string, string>;
  /** The files of each submodule, by its path. */
  submodules?: Record<string, Record<string, string>>;
  failToPass: string[];
  passToPass: string[];
  /** Why each recipe after the first was tried. */
  repairs?: string[];
  /** Its image has another version of a dependency, or lacks one. */
  hasStandIns?: boolean;
  /**
   * `npm test` builds it. The others are built by `npm run test:examples`, as each toolchain takes a while to install.
   */
  isBuiltByDefault?: boolean;
  /** What is missing here to build it, such as a registry. It is then built only when it is named. */
  untriedFor?: string;
}

export const workflow = (job: string) => ({
  '.github/workflows/test.yml': `on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n${job}`,
});

interface Template<Input> {
  path: string;
  text: (input: Input) => string;
}

interface Shape extends Pick<
  Example,
  'language' | 'files' | 'isBuiltByDefault' | 'untriedFor' | 'repairs' | 'hasStandIns'
> {
  /** The file that defines `twice`, given the expression that it returns. */
  source: Template<string>;
  /** Its test file, given the numbers that the tests double. */
  tests: Template<number[]>;
  /** The id of a number's test, without the file's part. */
  id: (n: number) => string;
  /** The file's part of the ids, if it is not the test file's path. */
  unit?: string;
}

/** The usual example. The new test comes first, so that an id which held a position would change. */
export function doubling({ source, tests, id, unit = tests.path, files, ...rest }: Shape): Example {
  return {
    ...rest,
    files: { ...files, [source.path]: source.text('n + 2'), [tests.path]: tests.text([2]) },
    change: { [source.path]: source.text('n * 2'), [tests.path]: tests.text([3, 2]) },
    failToPass: [`${unit} > ${id(3)}`],
    passToPass: [`${unit} > ${id(2)}`],
  };
}

/** Adds files to the pull request, among them a test that does not load without the fix. */
export function withUnloaded(example: Example, change: Example['change'], id: string): Example {
  return { ...example, change: { ...example.change, ...change }, failToPass: [...example.failToPass, id].sort() };
}

export const each = (numbers: number[], text: (n: number) => string, separator = '\n') =>
  numbers.map(text).join(separator);
