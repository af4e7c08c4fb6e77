// Mocha gives up at the first file that throws. This loads them one by one and notes what each declares.
import { resolve } from 'node:path';
import { emit, isSelected, statusAfterLoadError } from './events.ts';
import { intercept } from './intercept.ts';
import type { Mocha, Runnable, Suite } from './mocha-types.ts';

/** Every file that Mocha was given. */
export const loadedFiles: string[] = [];
/** The file that declared each child of the root suite. Mocha's own `file` is unset or wrong in some versions. */
export const owners = new Map<Suite | Runnable, string>();

let loading: string | undefined;

function reportProblem(file: string, status: 'failed' | 'unloaded', error: unknown): void {
  console.error(file + ' failed while loading:\n', (Object(error) as Error).stack ?? error);
  if (isSelected(file)) emit({ type: 'problem', file, status });
}

/** A body that throws would leave its suite open, and every later file would be declared inside it. */
function guardSuiteBodies(context: Record<string, unknown>): void {
  const guard = (owner: object, name: string) =>
    intercept(owner, name, (_, args, declare) => {
      intercept(args, '1', (_suite, _none, runBody) => {
        try {
          return runBody();
        } catch (error) {
          if (!loading) throw error;
          reportProblem(loading, 'failed', error);
          return undefined;
        }
      });
      return declare();
    });
  for (const name of ['describe', 'context', 'suite', 'xdescribe', 'xcontext']) {
    const declare = context[name];
    if (typeof declare !== 'function') continue;
    guard(declare, 'only');
    guard(declare, 'skip');
    guard(context, name);
  }
}

class ExitWhileLoading extends Error {}

/** Returns the function to call when the file has loaded, or with the reason why it has not. */
function beginFile(mocha: Mocha, name: string): (failure?: { error: unknown }) => void {
  const file = resolve(name);
  const root = mocha.suite;
  const suiteCount = root.suites.length;
  const testCount = root.tests.length;
  loading = file;
  loadedFiles.push(file);
  mocha.files = [name];
  return (failure) => {
    loading = undefined;
    if (failure) {
      const status = failure.error instanceof ExitWhileLoading ? 'failed' : statusAfterLoadError(failure.error);
      reportProblem(file, status, failure.error);
      root.suites.length = suiteCount;
      root.tests.length = testCount;
    }
    for (const children of [root.suites, root.tests, root._afterAll]) {
      for (const child of children) if (!owners.has(child)) owners.set(child, file);
    }
  };
}

function loadSync(mocha: Mocha, args: unknown[], load: () => unknown): void {
  const names = mocha.files;
  const callback = args.pop() as (() => void) | undefined;
  mocha.suite.on('pre-require', guardSuiteBodies);
  for (const name of names) {
    const endFile = beginFile(mocha, name);
    try {
      load();
      endFile();
    } catch (error) {
      endFile({ error });
    }
  }
  mocha.files = names;
  callback?.();
}

function loadAsync(mocha: Mocha, _args: unknown[], load: () => unknown): Promise<void> {
  const names = mocha.files;
  mocha.suite.on('pre-require', guardSuiteBodies);
  const onUncaught = (error: unknown) => loading && reportProblem(loading, 'failed', error);
  process.on('uncaughtException', onUncaught);
  let queue = Promise.resolve();
  names.forEach((name) => {
    queue = queue.then(() => {
      const endFile = beginFile(mocha, name);
      return (load() as Promise<void>).then(
        () => endFile(),
        (error: unknown) => endFile({ error }),
      );
    });
  });
  return queue.then(() => {
    process.removeListener('uncaughtException', onUncaught);
    mocha.files = names;
  });
}

export function isolateLoading(mochaPrototype: object): void {
  intercept(mochaPrototype, 'loadFiles', loadSync);
  intercept(mochaPrototype, 'loadFilesAsync', loadAsync);
  intercept(process, 'exit', (_, _args, exit) => {
    if (loading) throw new ExitWhileLoading('process.exit() was called');
    return exit();
  });
}
