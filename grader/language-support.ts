// What the grader needs from the ecosystems beyond their file rules. `main.ts` takes it from `ecosystems/runners.ts`.
import type { RunnerName } from '../core/image/recipe.ts';
import type { Runner } from './runner.ts';

export interface LanguageSupport {
  runners: Record<RunnerName, Runner>;
  inlineTests: readonly InlineTests[];
  settingsFiles: readonly SettingsFile[];
}

/** For a language that keeps unit tests in its source files. Texts are Latin-1, so that every byte survives. */
export interface InlineTests {
  files: RegExp;
  /** The code of `source`, with the tests of `donor` in place of its own. */
  withTestsOf(source: string, donor: string): string;
  /** The files among `paths` that only tests compile, whatever their names. `read` gives any file of the task. */
  testOnlyAmong(paths: readonly string[], read: (path: string) => string | undefined): string[];
}

/** A file that holds a test runner's settings among others, which a solution may change. */
export interface SettingsFile {
  name: string;
  /** Undoes the changes to the runner's settings in the file at this path, and keeps all others. */
  restore(file: string, originalText: string | undefined): void;
}
