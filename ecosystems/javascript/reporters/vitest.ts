import type { TestStatus } from '../../../core/grading/contract.ts';
import { MAX_WORKERS } from '../../../grader/runner.ts';
import { claimReport, emit } from './events.ts';
import { statusAfterLoadError } from './load-errors.ts';
import { useChromium } from './vitest-browser.ts';

interface Task {
  name: string;
  mode: string;
  tasks?: Task[];
  result?: { state: string; error?: unknown; errors?: unknown[]; hooks?: Record<string, string> };
}

interface FileTask extends Task {
  filepath: string;
  projectName?: string;
}

interface Config {
  root: string;
  bail?: number;
  browser?: { enabled?: boolean; name?: string; screenshotFailures?: boolean };
  maxWorkers?: number | string;
  minWorkers?: number | string;
  maxThreads?: number;
  minThreads?: number;
  poolOptions?: Record<string, Record<string, unknown> | undefined>;
  snapshotOptions?: { updateSnapshot: string };
}

interface Vitest {
  config: Config;
  projects?: { config: Config }[];
  state: { getFiles(): FileTask[]; getUnhandledErrors?(): ({ VITEST_TEST_PATH?: string } | undefined)[] };
}

/** The options for these differ from version to version, so the resolved configuration is changed instead. */
function restrain(config: Config): void {
  const bounded = (count: unknown) => (count === 1 ? 1 : MAX_WORKERS);
  config.bail = 0;
  config.maxWorkers = bounded(config.maxWorkers);
  config.maxThreads = bounded(config.maxThreads);
  config.minWorkers = config.minThreads = 1;
  for (const pool of Object.values(config.poolOptions ?? {})) {
    if (pool?.maxThreads) pool.maxThreads = bounded(pool.maxThreads);
    if (pool?.maxForks) pool.maxForks = bounded(pool.maxForks);
    if (pool) pool.minThreads = pool.minForks = 1;
  }
  if (config.browser) config.browser.screenshotFailures = false;
  if (config.snapshotOptions) config.snapshotOptions.updateSnapshot = 'none';
}

function errorOf(task: Task): unknown {
  return task.result?.errors?.[0] ?? task.result?.error;
}

function statusOf(task: Task): TestStatus | null {
  const state = task.result?.state ?? task.mode;
  if (state === 'pass' || state === 'fail') return state;
  return state === 'skip' || state === 'todo' ? 'skip' : null;
}

function reportTask(file: string, task: Task, titles: string[]): void {
  // A hook that threw never leaves the state `run`.
  const hookFailed = statusOf(task) === 'fail' && Object.values(task.result?.hooks ?? {}).includes('run');
  if (hookFailed || (task.tasks && errorOf(task))) emit({ type: 'problem', file, status: 'failed' });
  if (!task.tasks) emit({ type: 'test', file, titles, status: statusOf(task) });
  for (const child of task.tasks ?? []) reportTask(file, child, [...titles, child.name]);
}

function reportFile(task: FileTask): void {
  const file = task.filepath;
  const error = errorOf(task);
  emit({ type: 'start', file });
  if (error && !task.tasks?.length) emit({ type: 'problem', file, status: statusAfterLoadError(error) });
  reportTask(file, task, task.projectName ? [`[${task.projectName}]`] : []);
  if (statusOf(task) !== null) emit({ type: 'finish', file });
}

export default class VitestReporter {
  private vitest?: Vitest;
  private reported = new Set<string>();

  onInit(vitest: Vitest): void {
    claimReport();
    this.vitest = vitest;
    useChromium(vitest);
    for (const { config } of [vitest, ...(vitest.projects ?? [])]) restrain(config);
  }

  onTaskUpdate(): void {
    this.report((file) => file.result?.state === 'pass' || file.result?.state === 'fail');
  }

  /** The last call before Vitest 3. */
  onFinished(): void {
    this.onTestRunEnd();
  }

  onTestRunEnd(): void {
    this.report((file) => statusOf(file) !== null || Boolean(file.tasks?.length));
    for (const error of this.vitest?.state.getUnhandledErrors?.() ?? []) {
      // Relative to its project in some versions.
      const path = error?.VITEST_TEST_PATH;
      const task = path && this.files().find(({ filepath, name }) => path === filepath || path === name);
      if (task) emit({ type: 'problem', file: task.filepath, status: 'failed' });
    }
    emit({ type: 'end' });
  }

  private files(): FileTask[] {
    return this.vitest?.state.getFiles() ?? [];
  }

  private report(isReady: (file: FileTask) => boolean): void {
    for (const file of this.files()) {
      const key = `${file.projectName ?? ''}:${file.filepath}`;
      if (this.reported.has(key) || !isReady(file)) continue;
      this.reported.add(key);
      reportFile(file);
    }
  }
}
