// Loaded through Mocha's `--require`.
import { claimReport, settings } from './events.ts';
import { intercept } from './intercept.ts';
import { isolateLoading } from './mocha-loading.ts';
import { reportRun } from './mocha-reporting.ts';
import type { MochaRunner } from './mocha-types.ts';

/** The copy that is running, which may not be the one that the project's code would find. */
function loadedModule(path: RegExp): unknown {
  const file = Object.keys(require.cache).find((name) => path.test(name));
  return file && require.cache[file]?.exports;
}

function install(): void {
  claimReport();
  const mocha = loadedModule(/\/mocha\/lib\/mocha\.c?js$/) as { prototype: object; Runner: { prototype: object } };
  isolateLoading(mocha.prototype);
  intercept<MochaRunner>(mocha.Runner.prototype, 'run', (runner, _args, run) => {
    // Tests of reporters and plug-ins make runners of their own.
    if (!isReporting) {
      isReporting = true;
      reportRun(runner);
    }
    return run();
  });
  // Before Mocha 6, no flag can take back a `--watch` in mocha.opts.
  const options = loadedModule(/\/commander\/index\.js$/) as { watch?: boolean } | undefined;
  if (options?.watch) options.watch = false;
}

let isReporting = false;
if (settings) install();
