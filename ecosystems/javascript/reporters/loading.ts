// Runners give up at the first test file that throws. With these guards, that file fails and the others still run.
import { emit, isSelected } from './events.ts';
import { intercept } from './intercept.ts';
import { statusAfterLoadError } from './load-errors.ts';
import { Progress } from './progress.ts';

export const progress = new Progress(emit);

/** The test file that is being loaded. */
export let loading: string | undefined;

class ExitWhileLoading extends Error {}

let isExitGuarded = false;

export function beginFile(file: string): void {
  if (!isExitGuarded) {
    isExitGuarded = true;
    intercept(process, 'exit', (_, _args, exit) => {
      if (loading) throw new ExitWhileLoading('process.exit() was called');
      return exit();
    });
  }
  loading = file;
  if (isSelected(file)) progress.expect(file);
}

export function endFile(): void {
  loading = undefined;
}

/** Blames the file that is being loaded. Without a `status`, the error decides. */
export function failFile(error: unknown, status?: 'failed'): void {
  if (!loading) throw error;
  console.error(loading + ' failed while loading:\n', (Object(error) as Error).stack ?? error);
  const found = error instanceof ExitWhileLoading ? 'failed' : statusAfterLoadError(error);
  if (isSelected(loading)) emit({ type: 'problem', file: loading, status: status ?? found });
}

/** Gives what `load` gives, or undefined if it throws. If it gives a promise, so does this. */
export function loadFile(file: string, load: () => unknown): unknown {
  const succeed = (result: unknown) => {
    endFile();
    return result;
  };
  const fail = (error: unknown) => {
    failFile(error);
    endFile();
  };
  beginFile(file);
  try {
    const result = load();
    return result instanceof Promise ? result.then(succeed, fail) : succeed(result);
  } catch (error) {
    fail(error);
    return undefined;
  }
}

/** Guards the function at `index`. A body that throws would leave its suite open, with every later file inside it. */
export function guardSuiteBody(args: unknown[], index: number, onError?: () => void): void {
  intercept(args, String(index), (_suite, _none, runBody) => {
    try {
      return runBody();
    } catch (error) {
      failFile(error, 'failed');
      onError?.();
      return undefined;
    }
  });
}
