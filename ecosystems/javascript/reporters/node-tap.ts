// Preloaded into each test file's process. It copies out what node-tap prints, and nothing that the tests print.
import { realpathSync } from 'node:fs';
import { claimReport, emit, isSelected, settings } from './events.ts';
import { intercept, onUncaughtError } from './intercept.ts';
import { statusAfterLoadError } from './load-errors.ts';

const TAP_LIBRARY = /\/node_modules\/(tap|libtap|@tapjs|minipass|readable-stream)\//;

function isCalledByTap(): boolean {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 30;
  const frames = String(new Error().stack).split('\n');
  Error.stackTraceLimit = limit;
  // Frames of Node itself have no absolute path.
  const caller = frames.find((frame) => /[ (](file:\/\/)?\//.test(frame) && frame.indexOf(__filename) === -1);
  return TAP_LIBRARY.test(caller ?? '');
}

function install(file: string): void {
  let hasTests = false;
  let crashed = false;
  let ranToItsEnd = false;
  intercept(process.stdout, 'write', (_, args, write) => {
    if (isCalledByTap()) {
      const text = String(args[0]);
      hasTests = hasTests || /^(ok|not ok|\s*# Subtest)/m.test(text);
      if (!crashed) emit({ type: 'tap', file, text });
    }
    return write();
  });
  onUncaughtError((error, isHandled) => {
    // Before the first test, tap may go on to report the error as if it were one.
    crashed = crashed || !hasTests;
    if (crashed || !isHandled)
      emit({ type: 'problem', file, status: crashed ? statusAfterLoadError(error) : 'failed' });
  });
  process.on('beforeExit', () => (ranToItsEnd = true));
  process.on('exit', (code) => {
    if (!hasTests && (code !== 0 || !ranToItsEnd)) emit({ type: 'problem', file, status: 'failed' });
    emit({ type: 'finish', file });
  });
  emit({ type: 'start', file });
}

// A module loader's thread runs preloaded files too, and has no script.
if (settings && process.argv[1]) {
  claimReport();
  const file = settings.file ?? realpathSync(process.argv[1]);
  if (isSelected(file)) install(file);
  else {
    console.log('1..0 # SKIP not selected');
    process.exit(0);
  }
}
