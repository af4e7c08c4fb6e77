// The library's whole interface. This file has no imports, so that its declarations stand alone.

export interface TaskmillOptions {
  /** Takes the place of `process.env`, for `TASKMILL_HOME`, `DATABASE_URL`, `DOCKER_HOST` and the rest. */
  env?: Record<string, string | undefined>;
  /** Is called when a service is installed or started, a task is checked again, or dropped tasks are left out. */
  log?: (line: string) => void;
}

export interface Taskmill {
  /**
   * A collection's accepted tasks, less those that reviewers or judges dropped. With no `split`, those that no split has
   * set aside; `all` gives every one.
   */
  tasks(
    collection: string,
    filter?: {
      split?: string;
      language?: string[];
      origin?: string[];
      repo?: string[];
      reviewed?: boolean;
      includeDropped?: boolean;
      /** From 0 to 1. It leaves out the tasks whose `strength` is lower, or null. */
      minStrength?: number;
    },
  ): AsyncIterable<Task>;
  /** Starts a container at the task's base commit, with no network, and nothing of its tests or its fix. */
  start(collection: string, id: string): Promise<Workspace>;
  /** Grades a patch in a fresh container, as `evaluate` does. It rejects only if Docker or the like fails. */
  grade(collection: string, id: string, patch: string | Uint8Array): Promise<Grade>;
  /** Stops the workspaces that are still running, and lets the process end. */
  close(): Promise<void>;
}

export interface Task {
  id: string;
  repo: string;
  language: string;
  /** What it is made from: `issue`, `pull`, `commit` or `synthetic`. */
  origin: string;
  baseCommit: string;
  statement: string;
  /** Names that the tests use, and that neither the repository nor the issue has. The statement lists them too. */
  interfaceHint: string[];
  warnings: string[];
  /** The share of wrong versions of the fix that the tests catch. Null if "taskmill strength" has given it no score. */
  strength: number | null;
  /** The answer: the reference patch, and the tests that decide. */
  reference: { patch: string; failToPass: string[]; passToPass: string[] };
}

export interface Workspace {
  /** Runs a bash command line in the repository. Files last from one command to the next; variables do not. */
  run(command: string, options?: { input?: string | Uint8Array; timeoutSeconds?: number }): Promise<CommandResult>;
  /** All changes since the base commit, as a patch. */
  diff(): Promise<Uint8Array>;
  /** Grades `diff()` in a fresh container, so that nothing else that was done here counts. */
  grade(): Promise<Grade>;
  stop(): Promise<void>;
}

export interface CommandResult {
  exitCode: number;
  /** Standard output and error together: the first 64 KB and the last 192 KB. */
  output: string;
  timedOut: boolean;
}

export interface Grade {
  outcome: 'resolved' | 'unresolved' | 'not-applied';
  /** How the run ended, such as `completed`, `timeout` or `out-of-memory`. */
  ending: string;
  buildFailed: boolean;
  /** How many listed tests passed, and the ids of those that failed, were skipped or did not run. */
  failToPass: { passed: number; failed: string[] };
  passToPass: { passed: number; failed: string[] };
  /** Pass-to-pass tests that failed, and count as passed because they fail with the reference patch too. */
  flaky: string[];
  /** The files in which the patch's changes were undone, such as tests and runners' settings. */
  undone: string[];
  /** Signs that the patch tampers with the run. With any, it is unresolved and no test counts as passed. */
  tampering: { foundBy: 'canary' | 'scan'; file: string; evidence: string }[];
  log: string;
}
