// What the grader and the files that it injects agree on. Those run on the project's Node, which may be Node 4.

/** Names a JSON file of `Settings`. */
export const SETTINGS_VARIABLE = 'TASKMILL_SETTINGS';

/** Names the file for events, for reporters in languages that cannot read JSON unaided. */
export const REPORT_VARIABLE = 'TASKMILL_REPORT';

export const END_LINE = '{"type":"end"}\n';

/** All paths are absolute. */
export interface Settings {
  /** Where events go. */
  report: string;
  only: string[] | null;
  /** Files that an earlier process has dealt with. */
  skip: string[];
  /** The test file, where the process runs just one. */
  file?: string;
  /** The folder of the runner's package. */
  library?: string;
  /** Where Jest's reporter adds a line with the paths of the transformers and plugins that were loaded. */
  transformers?: string;
}
