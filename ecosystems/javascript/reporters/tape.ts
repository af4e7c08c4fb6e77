// Loaded before the one test file of a process.
import { join } from 'node:path';
import type { TestStatus } from '../../../core/grading/contract.ts';
import { claimReport, emit, settings } from './events.ts';
import { intercept, onUncaughtError } from './intercept.ts';
import { statusAfterLoadError } from './load-errors.ts';

interface Test {
  name: unknown;
  _skip?: boolean;
  _todo?: boolean;
}

interface Assertion {
  ok: boolean;
  skip?: unknown;
  todo?: unknown;
}

function install(file: string, library: string): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the project's own tape, found at run time
  const prototypeOf = (name: string) => (require(join(library, 'lib', name)) as { prototype: object }).prototype;
  const parents = new Map<Test, Test>();
  const begun = new Map<Test, number>();
  /** For each test with assertions or subtests, whether all so far were skipped assertions. */
  const onlySkips = new Map<Test, boolean>();
  let declaredAny = false;
  let done = false;

  function titlesOf(test: Test | undefined): string[] {
    return test ? titlesOf(parents.get(test)).concat(String(test.name)) : [];
  }

  function report(test: Test, status: TestStatus | null): void {
    // On exit tape fails every test that it did not reach.
    if (begun.has(test)) emit({ type: 'test', file, key: begun.get(test), titles: titlesOf(test), status });
  }

  function fail(test: Test | undefined): void {
    if (!test) return;
    report(test, 'fail');
    fail(parents.get(test));
  }

  function onError(error: unknown, isHandled: boolean): void {
    if (isHandled) return;
    emit({ type: 'problem', file, status: begun.size === 0 ? statusAfterLoadError(error) : 'failed' });
  }

  intercept<Test>(prototypeOf('test'), 'run', (test, _args, run) => {
    if (!begun.has(test)) begun.set(test, begun.size);
    report(test, null);
    return run();
  });
  intercept<Test>(prototypeOf('test'), 'emit', (test, args, proceed) => {
    if (args[0] === 'test') {
      parents.set(args[1] as Test, test);
      onlySkips.set(test, false);
    }
    if (args[0] === 'end') report(test, test._skip || test._todo || onlySkips.get(test) ? 'skip' : 'pass');
    if (args[0] === 'result' && typeof args[1] === 'object') {
      const assertion = args[1] as Assertion;
      const isSkipped = Boolean(assertion.skip) || Boolean(assertion.todo);
      onlySkips.set(test, isSkipped && onlySkips.get(test) !== false);
      if (!assertion.ok && !isSkipped) fail(test);
    }
    return proceed();
  });
  intercept(prototypeOf('results'), 'push', (_, _args, push) => {
    declaredAny = true;
    return push();
  });
  intercept(prototypeOf('results'), 'emit', (_, args, proceed) => {
    if (args[0] === 'done') {
      done = true;
      emit({ type: 'finish', file });
      emit({ type: 'end' });
    }
    return proceed();
  });

  onUncaughtError(onError);
  // A file without tests is finished when it has run to its end. A call of process.exit() skips this event.
  process.on('beforeExit', () => declaredAny || done || process.exitCode || emit({ type: 'finish', file }));
  claimReport();
  emit({ type: 'start', file });
}

if (settings?.file && settings.library) install(settings.file, settings.library);
