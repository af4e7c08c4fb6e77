// Preloaded into uvu's command, which is given one test file.
import { claimReport, emit, settings } from './events.ts';
import { intercept, onUncaughtError } from './intercept.ts';
import { statusAfterLoadError } from './load-errors.ts';
import { onModuleLoad } from './modules.ts';

type Handler = (state: unknown) => unknown;
type Test = { name: string; handler: Handler };
type Suite = Record<'tests' | 'only', Test[]> & Record<'before' | 'after' | 'bEach' | 'aEach', Handler[]>;

function install(file: string): void {
  let suitesLeft = 0;
  let begunAny = false;
  let ranToItsEnd = false;
  let lastError: unknown;
  let tests = 0;

  const watched = (handler: Handler, onEnd: (passed: boolean) => void) => (state: unknown) =>
    new Promise((resolve) => resolve(handler(state))).then(
      () => onEnd(true),
      (error: unknown) => {
        onEnd(false);
        throw error;
      },
    );

  function follow(suite: Suite, suiteName: string): void {
    const queue = suite.only.length > 0 ? suite.only : suite.tests;
    const firstKey = tests;
    let index = -1;
    tests += queue.length;
    function report(passed: boolean): void {
      const titles = (suiteName ? [suiteName] : []).concat(String(queue[index]?.name));
      emit({ type: 'test', file, key: firstKey + index, titles, status: passed ? 'pass' : 'fail' });
    }
    function afterHook(passed: boolean, isOfTest: boolean): void {
      if (!passed) emit({ type: 'problem', file, status: 'failed' });
      if (!passed && isOfTest) report(false);
    }
    for (const test of queue) test.handler = watched(test.handler, report);
    for (const name of ['before', 'after', 'bEach', 'aEach'] as const) {
      suite[name] = suite[name].map((hook) => watched(hook, (passed) => afterHook(passed, name.endsWith('Each'))));
    }
    suite.before.unshift(() => (begunAny = true));
    suite.bEach.unshift(() => index++);
    suitesLeft++;
    suite.after.push(() => {
      if (--suitesLeft > 0) return;
      emit({ type: 'finish', file });
      emit({ type: 'end' });
    });
  }

  // uvu has no reporters and may be an ES module. The one place where it hands a suite over is `runner.bind(0, suite, name)`.
  intercept(Function.prototype, 'bind', (_, args, bind) => {
    if (args[0] === 0 && Array.isArray((args[1] as Partial<Suite> | undefined)?.bEach))
      follow(args[1] as Suite, String(args[2]));
    return bind();
  });
  // The command catches an error from loading, and only prints it.
  intercept(console, 'error', (_, args, print) => {
    lastError = { message: String(args[0]) };
    return print();
  });
  onUncaughtError((error, isHandled) => {
    lastError = error;
    if (!isHandled) emit({ type: 'problem', file, status: 'failed' });
  });
  process.on('beforeExit', () => (ranToItsEnd = true));
  process.on('exit', (code) => {
    if (begunAny) return;
    if (code !== 0 && lastError) emit({ type: 'problem', file, status: statusAfterLoadError(lastError) });
    if (code === 0 && ranToItsEnd) emit({ type: 'finish', file });
  });
  claimReport();
  emit({ type: 'start', file });
}

// A launcher such as tsm loads this too, before it starts the process that counts.
const file = settings?.file;
if (file) {
  let isInstalled = false;
  onModuleLoad(/\/uvu\/package\.json$/, () => {
    if (!isInstalled) install(file);
    isInstalled = true;
  });
}
