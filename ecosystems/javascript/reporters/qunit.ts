// Preloaded into QUnit's command.
import { claimReport, emit, isSelected, settings } from './events.ts';
import { intercept } from './intercept.ts';
import { beginFile, endFile, failFile, guardSuiteBody, loading, progress } from './loading.ts';
import { onRequireFrom } from './modules.ts';

interface Result {
  module?: string;
  name: string;
  failed: number;
  skipped?: boolean;
  todo?: boolean;
}

type Task = () => unknown;

interface QUnit {
  config: { queue: Task[] };
  testDone(listener: (result: Result) => void): void;
  done(listener: () => void): void;
}

const COMMAND = /\/qunit(js)?\/(bin\/(qunit|run\.js)|src\/cli\/run\.js)$/;
const NEEDS_IMPORT = /ERR_REQUIRE_ESM|^\S+ Cannot use import statement outside a module$/;
/** The tests that QUnit makes up for an error outside all tests. */
const STAND_IN = /^(global failure|Failed to load the test file)/;

const owned = new Set<Task>();

/** Gives the tests that were queued since the last call to the file that was loading, or drops them. */
function closeFile(qunit: QUnit): void {
  const file = loading;
  const queue = qunit.config.queue;
  endFile();
  for (const task of queue.splice(0)) {
    if (owned.has(task) || !file) queue.push(task);
    else if (isSelected(file)) {
      queue.push(() => {
        progress.enter(file);
        return task();
      });
    }
  }
  for (const task of queue) owned.add(task);
}

function onTestDone(result: Result): void {
  const file = progress.current;
  if (STAND_IN.test(result.name)) progress.fail();
  else if (file) {
    // QUnit adds spaces to a repeated name.
    const titles = (result.module ? [result.module] : []).concat(result.name.replace(/ +$/, ''));
    emit({
      type: 'test',
      file,
      titles,
      status: result.skipped || result.todo ? 'skip' : result.failed ? 'fail' : 'pass',
    });
  }
}

function follow(qunit: QUnit): void {
  claimReport();
  intercept(qunit, 'module', (_, args, declare) => {
    guardSuiteBody(args, args.length - 1);
    return declare();
  });
  intercept(qunit, 'onUncaughtException', (_, args, report) => {
    if (loading) failFile(args[0]);
    else {
      progress.fail();
      report();
    }
  });
  intercept(qunit, 'start', (_, _args, start) => {
    closeFile(qunit);
    return start();
  });
  qunit.testDone(onTestDone);
  qunit.done(() => progress.end());
}

if (settings) {
  let qunit: QUnit | undefined;
  onRequireFrom(COMMAND, (file, load) => {
    if (!qunit) follow((qunit = (global as unknown as { QUnit: QUnit }).QUnit));
    // A file stays open until the next one, as the command may go on to import it.
    closeFile(qunit);
    beginFile(file);
    try {
      return load();
    } catch (error) {
      const fields = Object(error) as NodeJS.ErrnoException;
      if (NEEDS_IMPORT.test(`${String(fields.code)} ${fields.message}`)) throw error;
      failFile(error);
      return undefined;
    }
  });
}
