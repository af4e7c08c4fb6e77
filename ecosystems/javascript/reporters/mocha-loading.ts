// Mocha gives up at the first file that throws. This loads them one by one and notes what each declares.
import { resolve } from 'node:path';
import { intercept } from './intercept.ts';
import { beginFile, endFile, failFile, guardSuiteBody, loading } from './loading.ts';
import type { Mocha, Runnable, Suite } from './mocha-types.ts';

/** Every file that Mocha was given. */
export const loadedFiles: string[] = [];
/** The file that declared each child of the root suite. Mocha's own `file` is unset or wrong in some versions. */
export const owners = new Map<Suite | Runnable, string>();

function guardSuiteBodies(context: Record<string, unknown>): void {
  const guard = (owner: object, name: string) =>
    intercept(owner, name, (_, args, declare) => {
      guardSuiteBody(args, 1);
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

/** Returns the function to call when the file has loaded, or with the reason why it has not. */
function beginMochaFile(mocha: Mocha, name: string): (failure?: { error: unknown }) => void {
  const file = resolve(name);
  const root = mocha.suite;
  const suiteCount = root.suites.length;
  const testCount = root.tests.length;
  beginFile(file);
  loadedFiles.push(file);
  mocha.files = [name];
  return (failure) => {
    if (failure) {
      failFile(failure.error);
      root.suites.length = suiteCount;
      root.tests.length = testCount;
    }
    endFile();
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
    const done = beginMochaFile(mocha, name);
    try {
      load();
      done();
    } catch (error) {
      done({ error });
    }
  }
  mocha.files = names;
  callback?.();
}

function loadAsync(mocha: Mocha, _args: unknown[], load: () => unknown): Promise<void> {
  const names = mocha.files;
  mocha.suite.on('pre-require', guardSuiteBodies);
  const onUncaught = (error: unknown) => loading && failFile(error, 'failed');
  process.on('uncaughtException', onUncaught);
  let queue = Promise.resolve();
  names.forEach((name) => {
    queue = queue.then(() => {
      const done = beginMochaFile(mocha, name);
      return (load() as Promise<void>).then(
        () => done(),
        (error: unknown) => done({ error }),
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
}
