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
}

export const workflow = (job: string) => ({
  '.github/workflows/test.yml': `on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n${job}`,
});
