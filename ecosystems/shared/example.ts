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
  /** `npm test` builds it. The others are built by `npm run test:examples`, as each toolchain takes a while to install. */
  isBuiltByDefault?: boolean;
  /** What is missing here to build it, such as a registry. It is then built only when it is named. */
  untriedFor?: string;
}

export const workflow = (job: string) => ({
  '.github/workflows/test.yml': `on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n${job}`,
});

interface Shape extends Pick<Example, 'language' | 'files' | 'isBuiltByDefault' | 'untriedFor' | 'repairs'> {
  /** The path and text of `twice`, given the expression that it returns. */
  source: [path: string, text: (body: string) => string];
  /** The same for its tests, given the numbers that they double. */
  tests: [path: string, text: (numbers: number[]) => string];
  /** The id of a number's test, after the path. */
  id: (n: number) => string;
  /** Where the tests are filed, if not under their path. */
  unit?: string;
}

/** The usual pull request. The new test comes first, so an id that held a position would change. */
export function doubling({ source, tests, id, unit = tests[0], files, ...rest }: Shape): Example {
  return {
    ...rest,
    files: { ...files, [source[0]]: source[1]('n + 2'), [tests[0]]: tests[1]([2]) },
    change: { [source[0]]: source[1]('n * 2'), [tests[0]]: tests[1]([3, 2]) },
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
