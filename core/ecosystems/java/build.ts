import type { Draft } from '../plan.ts';

/** What Maven or Gradle decides of a recipe. */
export interface JavaBuild extends Pick<
  Draft,
  'env' | 'files' | 'install' | 'added' | 'prepare' | 'tests' | 'evidence'
> {
  /** Its conda-forge package. */
  tool: string;
  /** The newest JDK that this version of it runs on. */
  newestJdk?: string;
  /** By path. They state the language level. */
  buildFiles: Map<string, string>;
}
