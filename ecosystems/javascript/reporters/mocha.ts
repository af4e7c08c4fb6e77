// Loaded through Mocha's `--require`, or preloaded into a script that starts Mocha itself.
import { claimReport, settings } from './events.ts';
import { intercept } from './intercept.ts';
import { isolateLoading } from './mocha-loading.ts';
import { reportRun } from './mocha-reporting.ts';
import type { MochaRunner } from './mocha-types.ts';
import { onModuleLoad } from './modules.ts';

const LIBRARY = /\/mocha\/lib\/mocha\.c?js$/;

/** The copy that is running, which may not be the one that the project's code would find. */
function loadedModule(path: RegExp): unknown {
  const file = Object.keys(require.cache).find((name) => path.test(name));
  return file && require.cache[file]?.exports;
}

function install(library: unknown): void {
  claimReport();
  const mocha = library as { prototype: object; Runner: { prototype: object } };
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
if (settings) {
  const library = loadedModule(LIBRARY);
  if (library) install(library);
  else onModuleLoad(LIBRARY, (exports) => isReporting || install(exports));
}
