// What the runner, its hook in Karma's server and its script in the browser agree on. All paths are absolute.
import type { Settings } from '../../../grader/event-protocol.ts';

export interface KarmaSettings extends Settings {
  /** The project's files that may declare tests. */
  testFiles: string[];
}

export interface ClientSettings {
  testFiles: string[];
  /** The files whose tests are not to run. */
  dropped: string[];
  /** What the paths in a stack trace may be relative to. */
  folders: string[];
  /** The folder that stands for the file of a test whose stack trace names none. */
  fallback: string;
}
